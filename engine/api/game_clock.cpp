#include "engine/api/game_clock.h"

#include <algorithm>

namespace ziggurat {

void GameClock::reset(const TimeControl& control) {
    control_ = control;
    left_ = {};
    if (control.unlimited()) return;
    for (const Color color : kColors) {
        left_[color] = control.main > Seconds::zero() ? TimeLeft{control.main}
                                                      : TimeLeft{control.period, control.period_stones};
    }
}

void GameClock::finish_move(Color color) {
    std::optional<TimeLeft>& left = left_[color];
    if (!left) return;

    left->time -= now_() - move_started_;
    if (left->stones == 0 && left->time <= Seconds::zero() && control_.has_byo_yomi()) {
        // The move ran on into the first period, and is its first stone.
        left = TimeLeft{left->time + control_.period, control_.period_stones};
    }
    left->time = std::max(left->time, Seconds::zero());
    if (left->stones > 0 && --left->stones == 0 && control_.has_byo_yomi()) {
        left = TimeLeft{control_.period, control_.period_stones};
    }
}

}  // namespace ziggurat
