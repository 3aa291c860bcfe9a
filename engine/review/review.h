#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "engine/player/engine.h"
#include "engine/records/record.h"

// What the engine makes of a game. The swap rule is left out of every chance and proof.
namespace ziggurat {

// A position of the game's main line.
struct Stage {
    NodeId node{};
    Position position;
    Color mover{};
    std::optional<Turn> turn{};  // That led here. Nothing at the start and after a set-up.
    int number = 0;              // Of the last move.

    double chance = 0.5;  // The mover's.
    std::optional<Color> winner{};
    std::vector<Cell> best_line{};
    std::optional<double> played_chance{};  // Of the next move, from the search that gave `chance`.

    double chance_for(Color color) const { return color == mover ? chance : 1 - chance; }
};

struct Mistake {
    std::size_t stage = 0;  // After the move. The better one begins the best line of the stage before.
    double cost = 0;        // In winning chance.
    bool proved = false;    // It turned a proved win into a proved loss.
};

// Why a stage is lost.
struct Explanation {
    struct Try {
        Cell move;
        Cell reply;
    };
    std::size_t stage = 0;
    Color winner{};
    std::optional<Cell>
        move{};  // The winner's, if it is their turn. The rest is about the position after it.
    Position position;
    CellSet needed{};
    std::vector<Links> links{};
    bool connected = false;  // Whether `needed` carries a full connection from edge to edge.
    std::vector<Try> tries{};
};

struct Review {
    std::vector<Stage> stages{};
    std::vector<Mistake> mistakes{};  // The worst first.
    // The first of the proved stages with which the game ends, while they have one winner.
    std::optional<Explanation> explanation{};

    const Mistake* mistake_at(std::size_t stage) const;
    // Whether the game was proved won before this move, and lost from then on.
    bool is_losing_move(const Mistake& mistake) const {
        return mistake.proved && explanation && explanation->stage == mistake.stage;
    }
};

// Each with its position alone.
absl::StatusOr<std::vector<Stage>> stages_of(const Record& record);

// The limits are for the whole game. `progress` is told how many stages are done.
Review review_game(Engine& engine, std::vector<Stage> stages, const Limits& limits,
                   const std::function<void(int)>& progress);

}  // namespace ziggurat
