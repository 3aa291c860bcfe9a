#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <vector>

#include "engine/base/budget.h"
#include "engine/strategy/strategy.h"

namespace ziggurat {

// A cell set of the strategy that does not link its ends, among those that use one of the `suspects`, which
// are the root or branches. The parts of each AND must be disjoint. DeadlineExceeded if the budget ends
// first.
absl::StatusOr<std::optional<CellSet>> find_unlinked_set(const Strategy& strategy,
                                                         const std::vector<const And*>& suspects,
                                                         const Budget& budget);

}  // namespace ziggurat
