#pragma once

#include <absl/status/statusor.h>

#include "engine/solving/solver.h"
#include "engine/strategy/strategy.h"

namespace ziggurat {

// A strategy for the same goal, inside the same support, that has all its subgoals and as few local patterns
// as can be found within `limits`. It must have been accepted by the checker. If it lacks subgoals, it is
// first made anew, and the error is DeadlineExceeded if the limits end that.
absl::StatusOr<Strategy> with_fewer_patterns(Solver& solver, const Strategy& strategy, const Limits& limits);

}  // namespace ziggurat
