#pragma once

#include "engine/board/position.h"
#include "engine/kernel/results.h"

namespace ziggurat {

// What the pairing of an unequal board proves, with no search. It has no winner if the pairing is broken, or
// the game is over.
Solution solve_by_pairing(const Position& position, Color mover);

}  // namespace ziggurat
