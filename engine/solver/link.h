#pragma once

#include <cstdint>
#include <optional>

#include "engine/board/link_game.h"
#include "engine/solver/solver.h"

namespace ziggurat {

// Uses the solver, with its threads and databases, if the game is a position of Hex, and else a search of
// its own.
absl::StatusOr<Solution> solve_game(Solver& solver, const LinkGame& game, Color mover, Budget& budget);

// For both movers.
absl::StatusOr<LinkAnswer> solve_link(Solver& solver, const LinkGame& game, Budget& budget);

}  // namespace ziggurat
