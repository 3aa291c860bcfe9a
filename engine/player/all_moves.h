#pragma once

#include <absl/status/statusor.h>

#include <functional>

#include "engine/board/position.h"
#include "engine/kernel/results.h"
#include "engine/player/progress.h"
#include "engine/support/budget.h"

namespace ziggurat {

struct MoveMap {
    Solution solution;  // Of the position itself.
    WinningMoves moves;
};

// Solves one position, and charges the budget.
using PositionSolver = std::function<absl::StatusOr<Solution>(const Position&, Color mover, Budget&)>;

// Solves every move, inferior ones included. If the work `may_end_early`, the moves take ever longer turns,
// so that a hard one does not starve the rest.
absl::StatusOr<MoveMap> solve_all_moves(const PositionSolver& solver, const Position& position, Color mover,
                                        Budget& budget, bool may_end_early,
                                        const SolverWatcher& watcher = {});

}  // namespace ziggurat
