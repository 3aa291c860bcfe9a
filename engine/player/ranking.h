#pragma once

#include "engine/base/budget.h"
#include "engine/kernel/kernel.h"
#include "engine/types/play.h"

namespace ziggurat {

// Searches each move apart, the best ones most, until the budget is gone or all are proved. `known` is what
// the caller has proved of the position already.
Ranking rank_moves(Kernel& kernel, const Calibration& calibration, const RankRequest& request,
                   const Solution& known, Budget& budget, const RankingWatcher& watcher);

}  // namespace ziggurat
