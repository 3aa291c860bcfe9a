#pragma once

#include "engine/kernel/kernel.h"
#include "engine/support/budget.h"

namespace ziggurat {

struct Thought {
    Solution solution;    // Without a winner if the solver did not finish.
    SearchResult search;  // Meaningful only then.
};

// Spends the budget on the solver and on alpha-beta: in turn with one worker, side by side with more.
// Ends early once the position is solved.
Thought think(Kernel& kernel, const SearchRequest& request, Budget& budget);

// Solves with all the workers, going on from what the table holds.
Solution solve_together(Kernel& kernel, const Position& position, Color mover, const Limits& limits);

// Fills the tables while the opponent, `mover`, decides: until stopped, solved, or a minute has passed.
void ponder(const std::stop_token& stop, Kernel& kernel, const Position& position, Color mover);

}  // namespace ziggurat
