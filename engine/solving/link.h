#pragma once

#include <cstdint>
#include <optional>

#include "engine/kernel/link_request.h"
#include "engine/solving/solver.h"

namespace ziggurat {

struct LinkAnswer {
    ByColor<std::optional<bool>> holds{};  // By who moves first. Nothing if a limit ended the search.
    CellSet carrier{};                     // The empty cells that the strongest link found relies on.
    std::optional<Cell> key{};             // If the linker must move first, where.
    std::optional<Cell> block{};           // And then where the blocker, moving first, breaks the link.
};

// Uses the solver, with its threads and databases, if the game is a position of Hex, and else a search of
// its own.
absl::StatusOr<Solution> solve_game(Solver& solver, const LinkGame& game, Color mover, Budget& budget);

// For both movers.
absl::StatusOr<LinkAnswer> solve_link(Solver& solver, const LinkGame& game, Budget& budget);

}  // namespace ziggurat
