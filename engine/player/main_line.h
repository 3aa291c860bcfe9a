#pragma once

#include <vector>

#include "engine/kernel/kernel.h"

namespace ziggurat {

inline constexpr Seconds kMainLineTime{1};

// A solved position played out, `mover` first: the winner follows the proof, and the loser picks the
// defences that took the most work. It ends with a complete chain, or sooner if the table has lost more of
// the proof than the limits let it find again.
std::vector<Cell> find_main_line(Worker& worker, Position position, Color mover, const Solution& solution,
                                 const Limits& limits);

}  // namespace ziggurat
