#pragma once

#include <absl/status/statusor.h>

#include "engine/kernel/kernel.h"
#include "engine/player/progress.h"
#include "engine/support/budget.h"

namespace ziggurat {

inline constexpr int kRankedMoves = 10;

struct RankRequest {
    Position position;  // The game must not be over.
    Color mover{};
    CellSet listed{};           // Empty cells, which all get a full share of the search.
    int others = kRankedMoves;  // How many more the engine may choose.
};

// For the listed moves alone, or for the engine's choice if there are none. Fails if it cannot be answered.
absl::StatusOr<RankRequest> rank_request(const Position& position, Color mover, const CellSet& listed);

// The chance of winning that a value of the search stands for. It is never 0 or 1.
double win_chance(double value, Evaluator evaluator);
double win_chance(const Prediction& prediction);

// Searches each move apart, the best ones most, until the budget is gone or all are proved. `known` is what
// the caller has proved of the position already.
Ranking rank_moves(Kernel& kernel, Evaluator evaluator, const RankRequest& request, const Solution& known,
                   Budget& budget, const RankingWatcher& watcher);

}  // namespace ziggurat
