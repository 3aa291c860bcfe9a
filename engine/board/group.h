#pragma once

#include <vector>

#include "engine/board/position.h"

namespace ziggurat {

// Stones and edges of one player that touch, directly or through each other.
struct Group {
    CellSet stones{};
    std::vector<Edge> edges{};

    bool contains(const Endpoint& end) const;
};

// Whose stone or edge it is. Nothing for an empty cell.
std::optional<Color> holder(const Position& position, const Endpoint& end);

// Nothing is in the group of an empty cell.
Group group_at(const Position& position, const Endpoint& end);

// A shortest chain of the winner's from edge to edge, in order. Empty if nobody has won.
std::vector<Cell> winning_chain(const Position& position);

}  // namespace ziggurat
