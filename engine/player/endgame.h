#pragma once

#include "engine/kernel/kernel.h"
#include "engine/player/held_proof.h"
#include "engine/support/budget.h"

// Play in positions that are already solved.
namespace ziggurat {

// A proved win that ends the game sooner than `win` if one is at hand, and otherwise `win`.
ProvedWin quickest_win(Worker& worker, const Position& position, Color mover, const ProvedWin& win,
                       Budget& budget);

// The move whose refutation costs the solver most, in a position lost by `proof`.
Cell toughest_defence(Worker& worker, const Position& position, Color mover, const CellSet& proof,
                      Budget& budget);

}  // namespace ziggurat
