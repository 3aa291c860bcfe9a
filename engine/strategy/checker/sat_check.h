#pragma once

#include <optional>
#include <vector>

#include "engine/strategy/strategy.h"

namespace ziggurat {

// A cell set of the strategy that does not link its ends, among those that use one of the `suspects`, which
// are the root or branches. The parts of each AND must be disjoint.
std::optional<CellSet> find_unlinked_set(const Strategy& strategy, const std::vector<const And*>& suspects);

}  // namespace ziggurat
