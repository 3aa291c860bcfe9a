#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/board/position.h"

// AND/OR strategies, which list only the winner's moves. docs/strategies.md explains them.
namespace ziggurat {

// What a strategy sets out to do.
struct Goal {
    Position position;
    Color mover{};
    Color winner{};
    // An end that is a cell has the winner's stone. The winner's edges conduct as stones do.
    Endpoint from = edge_of(winner, 0);
    Endpoint to = edge_of(winner, 1);

    bool wins_the_game() const {
        return std::holds_alternative<Edge>(from) && std::holds_alternative<Edge>(to);
    }
};

// Take the cell, and keep all the parts alive. Only the root may lack a cell.
struct And {
    std::optional<Cell> cell{};
    std::vector<int> parts{};  // Indices into Strategy::parts.

    bool operator==(const And&) const = default;
};

// The groups that a part relies on, each given by the cells that touch it. The part links the first two.
using Subgoal = std::vector<CellSet>;

// A part: answer an intrusion with a branch that avoids it.
struct Or {
    std::vector<And> branches{};
    Subgoal subgoal{};  // May be empty. It only spares the checker work, and is never trusted.
    int number = 0;     // As a file calls it, or 0.

    // Whether it is just a choice of cells, as a bridge is.
    bool bare() const;
};

struct Strategy {
    Goal goal;
    std::vector<Or> parts{};  // Each refers only to earlier ones.
    And root{};
};

// All the cells in a node and below it.
CellSet support_of(const And& node, const std::vector<CellSet>& part_supports);
std::vector<CellSet> part_supports(const Strategy& strategy);
CellSet support_of(const Strategy& strategy);

// Without the parts that the root never reaches.
Strategy trimmed(Strategy strategy);

// With every cell of the nodes and subgoals moved. The goal is left to the caller.
Strategy moved(Strategy strategy, const std::function<Cell(Cell)>& image);

}  // namespace ziggurat
