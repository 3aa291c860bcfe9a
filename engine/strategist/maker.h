#pragma once

#include <absl/status/statusor.h>

#include "engine/solving/solver.h"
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
    const Strategy& old;  // It has all its subgoals, and `goal` is its own but for a smaller carrier.
    int dropped_part = 0;
    std::uint64_t seed = 0;
};

// The checker has not seen the result.
absl::StatusOr<Strategy> vary_strategy(Solver& solver, const Goal& goal, const Variation& variation,
                                       Budget& budget);

// The strategy, if the checker accepts it. One of ours that it rejects is an Internal error.
absl::StatusOr<Strategy> checked(Strategy strategy);

}  // namespace ziggurat
