#include "engine/api/training/unseen_lead.h"

#include <algorithm>
#include <cmath>

namespace ziggurat {
namespace {

// An even number, so that what favours the mover, whichever it is, cancels out.
constexpr std::size_t kMovesInAStage = 10;
// Further from even, the targets' hedging would be taken for a lead of the colour that is mostly ahead.
constexpr float kNearlyEven = 0.1F;
// A stage with this many positions is half believed: their noise is then as large as a usual lead.
constexpr double kHalfBelieved = 2000;

double towards_black(std::size_t moves) { return mover_after(moves) == Color::Black ? 1 : -1; }

}  // namespace

void UnseenLead::add(const TrainingGame& game) {
    const std::vector<float> targets = game.value_targets();
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (!game.samples[i].searched() || std::abs(targets[i] - 0.5F) > kNearlyEven) continue;
        const std::size_t moves = game.opening + i;
        stages_.resize(std::max(stages_.size(), moves / kMovesInAStage + 1));
        Stage& stage = stages_[moves / kMovesInAStage];
        const float won = mover_after(moves) == game.winner ? 1 : 0;
        stage.lead += towards_black(moves) * (won - targets[i]);
        ++stage.positions;
    }
}

float UnseenLead::corrected(float target, std::size_t moves) const {
    if (moves / kMovesInAStage >= stages_.size()) return target;
    const Stage& stage = stages_[moves / kMovesInAStage];
    const double lead = towards_black(moves) * stage.lead / (stage.positions + kHalfBelieved);
    return std::clamp(static_cast<float>(target + lead * 4 * target * (1 - target)), 0.0F, 1.0F);
}

}  // namespace ziggurat
