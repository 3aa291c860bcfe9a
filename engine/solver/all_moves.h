#pragma once

#include <absl/status/statusor.h>

#include <functional>

#include "engine/base/budget.h"
#include "engine/board/position.h"
#include "engine/types/results.h"

namespace ziggurat {

using PositionSolver = std::function<absl::StatusOr<Solution>(const Position&, Color mover, const Limits&)>;

// Solves every move, inferior ones included. If the work `may_end_early`, the moves take Turns.
absl::StatusOr<MoveMap> map_moves(const PositionSolver& solver, const Position& position, Color mover,
                                  Budget& budget, bool may_end_early, const SolverWatcher& watcher = {});

}  // namespace ziggurat
