#pragma once

#include <cstdint>
#include <optional>

#include "engine/api/game_clock.h"
#include "engine/base/budget.h"
#include "engine/board/position.h"
#include "engine/types/play.h"

namespace ziggurat {

// The time for a move when nothing else limits it.
inline constexpr Seconds kDefaultMoveTime{2};

// What a move may cost beyond its budget: the search has to notice its deadline and unwind.
inline constexpr Seconds kMoveOverhead{0.015};

// What the user allows for each move, whatever the clock says. Zero sets no limit.
struct MoveCaps {
    Seconds time{};
    std::uint64_t nodes = 0;
};

// The limits for thinking about a position off the clock.
Limits analysis_limits(const MoveCaps& caps);

// The limits for the next move of `mover`. A player who keeps to them within kMoveOverhead never runs out
// of time, even if the game fills the board. A cap on nodes with no other limit gives no time limit, so
// that the move does not depend on the machine's speed.
MoveLimits move_limits(const MoveCaps& caps, const GameClock& clock, const Position& position, Color mover);

}  // namespace ziggurat
