#include "engine/types/play.h"

#include <algorithm>
#include <cmath>

#include "engine/board/notation.h"

namespace ziggurat {

absl::StatusOr<RankRequest> rank_request(const Position& position, Color mover, const CellSet& listed,
                                         int others) {
    if (position.winner()) return absl::FailedPreconditionError("the game is over");
    if (const CellSet taken = listed & position.occupied(); taken.any())
        return absl::InvalidArgumentError(name(position.geometry(), taken.front()) + " is occupied");
    return RankRequest{position, mover, listed, listed.any() ? 0 : others};
}

std::optional<RankRequest> survey_request(const Position& position, Color mover, const CellSet& allowed) {
    const CellSet moves = allowed & position.empty_cells();
    if (position.winner() || moves.empty()) return std::nullopt;
    const CellSet avoided = position.empty_cells() - moves;
    // A short list is of moves that the client wants compared. A long list is of moves to choose from.
    if (avoided.any() && moves.size() <= 2 * kRankedMoves) return RankRequest{position, mover, moves, 0};
    return RankRequest{.position = position, .mover = mover, .avoided = avoided};
}

double Calibration::win_chance(double value) const {
    constexpr double kCircuitSlope = 2;
    constexpr double kLeastDoubt = 0.001;
    const double log_odds = value * (evaluator == EvaluatorKind::Network ? network_slope : kCircuitSlope);
    return std::clamp(1 / (1 + std::exp(-log_odds)), kLeastDoubt, 1 - kLeastDoubt);
}

double Calibration::win_chance(const Prediction& prediction) const {
    const double logit = std::log(prediction.win_chance / (1 - prediction.win_chance));
    return Calibration{EvaluatorKind::Network, network_slope}.win_chance(logit);
}

}  // namespace ziggurat
