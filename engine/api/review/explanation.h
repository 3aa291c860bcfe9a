#pragma once

#include "engine/api/review/review.h"

namespace ziggurat {

// The stage must be proved.
Explanation explain(Engine& engine, const std::vector<Stage>& stages, std::size_t number, Budget& budget);

}  // namespace ziggurat
