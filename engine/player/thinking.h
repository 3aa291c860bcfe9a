#pragma once

#include "engine/base/budget.h"
#include "engine/kernel/kernel.h"
#include "engine/solver/parallel.h"

namespace ziggurat {

struct ThinkResult {
    Solution solution;    // Without a winner if the solver did not finish.
    SearchResult search;  // Meaningful only then.
};

struct Teamwork {
    double solver_share = 0.2;  // Of one searcher's budget. With none, the solver only expands the position.
    bool alone = false;         // Leave all searchers but one idle.
};

// Spends the budget on the search and the solver. Alpha-beta takes turns with it on one searcher, and runs
// beside it on more. Ends early once the position is solved.
ThinkResult think(Kernel& kernel, const SearchRequest& request, Budget& budget,
                  const Teamwork& teamwork = {});

// Fills the tables while the opponent, `mover`, decides: until stopped, solved, or a minute has passed.
void ponder(const std::stop_token& stop, Kernel& kernel, const Position& position, Color mover);

}  // namespace ziggurat
