#pragma once

#include <absl/status/statusor.h>

#include "engine/solver/solver.h"
#include "engine/strategy/strategy.h"

namespace ziggurat {

// A strategy that the checker has accepted, with a subgoal for each part that needs one. The solver only
// suggests moves: whatever its proof skipped is worked out here.
//
// The error is DeadlineExceeded if the budget runs out, and NotFound if the goal cannot be reached.
absl::StatusOr<Strategy> make_strategy(Solver& solver, const Goal& goal, Budget& budget);

// Makes a strategy again, with chance in its choices, and with the old one's other parts wherever their
// shapes fit.
struct Variation {
    const Strategy&
        old;  // The strategy has all its subgoals, and `goal` is its own but for a smaller carrier.
    int dropped_part = 0;
    std::uint64_t seed = 0;
};

// The checker has not seen the result.
absl::StatusOr<Strategy> vary_strategy(Solver& solver, const Goal& goal, const Variation& variation,
                                       Budget& budget);

// A strategy for the same goal, with as many trivial cells as the solver finds within `limits`. It leaves the
// support only to refute more openings. Making it gets those limits afresh. The strategy must have been
// accepted by the checker.
absl::StatusOr<Strategy> shrink_support(Solver& solver, const Strategy& strategy, const Limits& limits);

// A strategy for the same goal, inside the same support, that has all its subgoals and as few local patterns
// as can be found within `limits`. It must have been accepted by the checker. If it lacks subgoals, it is
// first made anew, and the error is DeadlineExceeded if the limits end that.
absl::StatusOr<Strategy> with_fewer_patterns(Solver& solver, const Strategy& strategy, const Limits& limits);

}  // namespace ziggurat
