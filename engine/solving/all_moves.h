#pragma once

#include "engine/solving/solver.h"

namespace ziggurat {

struct MoveMap {
    Solution solution;  // Of the position itself.
    WinningMoves moves;
};

// Solves every move, inferior ones included. If the budget is `limited`, the moves take ever longer turns,
// so that a hard one does not starve the rest.
absl::StatusOr<MoveMap> solve_all_moves(Solver& solver, const Position& position, Color mover, Budget& budget,
                                        bool limited);

}  // namespace ziggurat
