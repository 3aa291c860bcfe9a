#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "engine/base/budget.h"
#include "engine/board/color.h"

namespace ziggurat {

// The time since some fixed moment.
using TimeSource = std::function<Seconds()>;

// Main time, followed by Canadian byo-yomi: `period_stones` moves in each `period`, over and over.
struct TimeControl {
    Seconds main{};
    Seconds period{};
    int period_stones = 0;

    bool has_byo_yomi() const { return period > Seconds::zero() && period_stones > 0; }
    // A period without stones is how GTP says "no time limit".
    bool unlimited() const { return period > Seconds::zero() ? period_stones == 0 : main == Seconds::zero(); }

    bool operator==(const TimeControl&) const = default;
};

struct TimeLeft {
    Seconds time{};
    int stones = 0;  // Still to be played in this period of byo-yomi. Zero during main time.

    bool operator==(const TimeLeft&) const = default;
};

// Both players' clocks, kept by the engine itself, since a client need not report them.
class GameClock {
  public:
    explicit GameClock(TimeSource now = steady_time) : now_(std::move(now)) {}

    // Starts a game.
    void reset(const TimeControl& control);

    const TimeControl& control() const { return control_; }
    // Nothing for a player who has no clock.
    const std::optional<TimeLeft>& left(Color color) const { return left_[color]; }
    // The client's word replaces our own count, and gives a clock to a player who had none.
    void set_left(Color color, const TimeLeft& left) { left_[color] = left; }

    void start_move() { move_started_ = now_(); }
    // Charges the time since start_move().
    void finish_move(Color color);

  private:
    TimeSource now_;
    TimeControl control_;
    ByColor<std::optional<TimeLeft>> left_;
    Seconds move_started_{};
};

}  // namespace ziggurat
