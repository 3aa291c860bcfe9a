#pragma once

#include <vector>

#include "engine/solver/solver.h"

namespace ziggurat {

// Up to `count` unsolved positions below the root, those that its proof most likely needs first. None only
// if it is solved. Fewer if the budget is interrupted; its nodes set no limit.
absl::StatusOr<std::vector<OpenPosition>> split(Solver& solver, const OpenPosition& root, std::size_t count,
                                                const Budget& budget);

}  // namespace ziggurat
