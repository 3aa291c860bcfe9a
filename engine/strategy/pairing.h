#pragma once

#include <optional>
#include <vector>

#include "engine/board/position.h"
#include "engine/strategy/strategy.h"
#include "engine/types/results.h"

// On an unequal board, the player with the shorter crossing wins by a pairing. For Black on 4x3:
//
//     a b c c
//      d e e b
//       f f d a
namespace ziggurat {

using Pairs = std::vector<CellSet>;

// A pairing for each place where a board one longer than it is wide fits. None unless `color` has the shorter
// crossing. Whoever has a cell of each pair has a chain: docs/strategies.md proves it.
std::vector<Pairs> crossing_pairings(const Geometry& geometry, Color color);

// The strategy of a player for whom one of those is still whole, or who is to move and can mend it. A mover's
// has a cell, unless the game is over.
std::optional<Strategy> crossing_strategy(const Position& position, Color mover);

// The pairs, if the strategy has no other parts.
std::optional<Pairs> pairs_of(const Strategy& strategy);

// What the pairing of an unequal board proves, with no search. It has no winner if the pairing is broken, or
// the game is over.
Solution solve_by_pairing(const Position& position, Color mover);

}  // namespace ziggurat
