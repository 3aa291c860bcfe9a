#pragma once

#include "engine/base/budget.h"
#include "engine/kernel/kernel.h"
#include "engine/solver/held_proof.h"

#include <vector>

// Play in positions that are already solved.
namespace ziggurat {

// A proved win that ends the game sooner than `win` if one is at hand, and otherwise `win`.
ProvedWin quickest_win(Searcher& searcher, const Position& position, Color mover, const ProvedWin& win,
                       Budget& budget);

// The move whose refutation costs the solver most, in a position lost by `proof`.
Cell toughest_defence(Searcher& searcher, const Position& position, Color mover, const CellSet& proof,
                      Budget& budget);

// The principal variation: a solved position played out, `mover` first: the winner follows the proof, and the
// loser picks the defences that took the most work. It ends with a complete chain, or sooner if the table has
// lost more of the proof than the limits let it find again.
std::vector<Cell> find_main_line(Searcher& searcher, Position position, Color mover, const Solution& solution,
                                 const Limits& limits);

}  // namespace ziggurat
