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
    bool with_poor_moves =
        false;  // Whether it makes up that number with moves that lose at once or are inferior.
};

// For the listed moves alone, or for the engine's choice if there are none, which is of `others` moves. Fails
// if it cannot be answered.
absl::StatusOr<RankRequest> rank_request(const Position& position, Color mover, const CellSet& listed,
                                         int others = kRankedMoves);

// From the values of a search to chances of winning, which are never 0 or 1.
struct Calibration {
    Evaluator evaluator{};
    double network_slope = 1;

    double win_chance(double value) const;
    double win_chance(const Prediction& prediction) const;
};

// Searches each move apart, the best ones most, until the budget is gone or all are proved. `known` is what
// the caller has proved of the position already.
Ranking rank_moves(Kernel& kernel, const Calibration& calibration, const RankRequest& request,
                   const Solution& known, Budget& budget, const RankingWatcher& watcher);

}  // namespace ziggurat
