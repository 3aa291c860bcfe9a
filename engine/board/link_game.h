#pragma once

#include <absl/status/statusor.h>

#include <optional>

#include "engine/board/position.h"

namespace ziggurat {

// A game in which `linker` plays to join two ends, and the other player to keep them apart. The linker's
// edges conduct as stones do.
struct LinkGame {
    Position position;  // An end that is a cell has the linker's stone.
    Color linker{};
    Endpoint from{};
    Endpoint to{};
    // Cells that tie each end to a different edge of the linker's. Were they the linker's, any link would
    // be a winning chain, so whatever stops that chain stops the link.
    CellSet tethers{};
};

// The game of joining two ends with the empty cells of `region` and the linker's stones. Ends that are empty
// cells get the linker's stones, and the blocker gets all other empty cells. Neither end may be the
// blocker's.
LinkGame make_link_game(const Position& position, Color linker, Endpoint from, Endpoint to,
                        const CellSet& region);

// The same for the owner of the ends, and between two empty cells for Black.
absl::StatusOr<LinkGame> link_between(const Position& position, Endpoint from, Endpoint to,
                                      const CellSet& region);

// The game as a position of Hex with the same empty cells and the same winning moves, if the tethers give
// the linker nothing that the ends lack. They seldom do for an edge template:
//
//     O O X O O O       X at the top is the tether.
//      O . X O O O
//       . . . O O O
//        . . . . O O
std::optional<Position> as_hex(const LinkGame& game);

}  // namespace ziggurat
