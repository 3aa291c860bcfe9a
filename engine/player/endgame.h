#pragma once

#include "engine/kernel/kernel.h"
#include "engine/player/held_proof.h"
#include "engine/player/progress.h"
#include "engine/support/budget.h"

// Play in positions that are already solved.
namespace ziggurat {

// A proved win that ends the game sooner than `win` if one is at hand, and otherwise `win`.
ProvedWin quickest_win(Worker& worker, const Position& position, Color mover, const ProvedWin& win,
                       Budget& budget);

// The move whose refutation costs the solver most, in a position lost by `proof`.
Cell toughest_defence(Worker& worker, const Position& position, Color mover, const CellSet& proof,
                      Budget& budget);

// Solves every move. A refutation also settles all moves outside its proof set.
WinningMoves find_winning_moves(Worker& worker, const Position& position, Color mover, Budget& budget,
                                const SolverWatcher& watcher = {});

}  // namespace ziggurat
