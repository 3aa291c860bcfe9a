#pragma once

#include "engine/kernel/kernel.h"
#include "engine/support/budget.h"

namespace ziggurat {

struct Thought {
    Solution solution;    // Without a winner if the solver did not finish.
    SearchResult search;  // Meaningful only then.
};

struct Teamwork {
    double solver_share = 0.2;  // Of one worker's budget. With none, the solver only expands the position.
    bool alone = false;         // Leave all workers but one idle.
};

// Spends the budget on the search and the solver. Alpha-beta takes turns with it on one worker, and runs
// beside it on more. Ends early once the position is solved.
Thought think(Kernel& kernel, const SearchRequest& request, Budget& budget, const Teamwork& teamwork = {});

// Solves with all the workers, going on from what the table holds.
Solution solve_together(Kernel& kernel, const Position& position, Color mover, const Limits& limits);

// Fills the tables while the opponent, `mover`, decides: until stopped, solved, or a minute has passed.
void ponder(const std::stop_token& stop, Kernel& kernel, const Position& position, Color mover);

}  // namespace ziggurat
