#pragma once

#include <stop_token>
#include <vector>

#include "engine/solving/solver.h"

namespace ziggurat {

struct OpenPosition {
    Position position;
    Color mover{};
};

// Up to `count` unsolved positions below this one, those that its proof most likely needs first. None only
// if it is solved.
absl::StatusOr<std::vector<OpenPosition>> split(Solver& solver, const OpenPosition& root, std::size_t count,
                                                const std::stop_token& stop = {});

}  // namespace ziggurat
