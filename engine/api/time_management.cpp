#include "engine/api/time_management.h"

#include <algorithm>

namespace ziggurat {
namespace {

// The part of an allowance that is never spent. The client's clock also runs while commands and replies
// are on their way, which ours cannot see.
Seconds safety_margin(Seconds allowance) { return std::min(Seconds(0.05) + allowance / 25, Seconds(2)); }

Seconds byo_yomi_share(Seconds time, int stones) {
    return std::max((time - safety_margin(time)) / stones - kMoveOverhead, time / stones / 8);
}

// Games are decided long before the board is full, so time is spent as if this share of the empty cells
// were all the moves we had left. The budget then shrinks as the game goes on, and never reaches the end.
constexpr double kMovesPerEmptyCell = 1.0 / 6;
constexpr double kFewestMovesLeft = 4;
constexpr double kLongestShare = 3;  // Less than that, so that no move takes all.

Seconds clock_share(const TimeControl& control, const TimeLeft& left, int empty_cells) {
    if (left.stones > 0) return byo_yomi_share(left.time, left.stones);

    const double expected_moves = std::max(empty_cells * kMovesPerEmptyCell, kFewestMovesLeft);
    if (control.has_byo_yomi()) {
        return left.time / expected_moves + byo_yomi_share(control.period, control.period_stones);
    }
    const int most_moves = (empty_cells + 1) / 2;
    const Seconds reserve = safety_margin(std::max(control.main, left.time)) + most_moves * kMoveOverhead;
    return (left.time - reserve) / expected_moves;
}

// Losing a win is as bad as losing on time, so here the margin is spent too.
Seconds overtime(const TimeControl& control, const TimeLeft& left, int empty_cells) {
    constexpr Seconds kLeastMargin(0.05);
    const int most_moves = left.stones > 0 ? left.stones : (empty_cells + 1) / 2;
    const Seconds spare = left.time - kLeastMargin - most_moves * kMoveOverhead;
    const bool period_follows = left.stones == 0 && control.has_byo_yomi();
    return std::max(0.75 * spare, left.time / 4) +
           (period_follows ? clock_share(control, {}, empty_cells) : Seconds::zero());
}

}  // namespace

Limits analysis_limits(const MoveCaps& caps) {
    Limits limits;
    if (caps.nodes > 0) limits.nodes = caps.nodes;
    if (caps.time > Seconds::zero()) limits.time = caps.time;
    if (!limits.time && !limits.nodes) limits.time = kDefaultMoveTime;
    return limits;
}

MoveLimits move_limits(const MoveCaps& caps, const GameClock& clock, const Position& position, Color mover) {
    const Limits capped = analysis_limits(caps);
    MoveLimits limits{capped.time, capped.nodes};
    if (const std::optional<TimeLeft>& left = clock.left(mover)) {
        const int empty_cells = position.empty_cells().size();
        const Seconds cap = caps.time > Seconds::zero() ? caps.time : Seconds::max();
        limits.time = std::clamp(clock_share(clock.control(), *left, empty_cells), Seconds::zero(), cap);
        // Time that is saved in byo-yomi is lost, so only main time is spent by need.
        if (left->stones == 0 && !clock.control().has_byo_yomi())
            limits.longest = std::min(kLongestShare * *limits.time, cap);
        limits.overtime = std::min(overtime(clock.control(), *left, empty_cells), cap);
    }
    return limits;
}

}  // namespace ziggurat
