#include "engine/player/thinking.h"

#include <stop_token>

namespace ziggurat {
namespace {

Limits solver_limits(Budget& budget, double share) {
    Limits limits = budget.share(share > 0 ? share : 1);
    if (share == 0) limits.nodes = 0;
    return limits;
}

// The solver goes first, so that the search can use what it proves.
ThinkResult think_alone(Searcher& searcher, const SearchRequest& request, Budget& budget,
                        double solver_share) {
    ThinkResult thought;
    thought.solution = searcher.solve(request.position, request.mover, solver_limits(budget, solver_share));
    if (thought.solution.winner) return thought;
    thought.search = searcher.search(request, budget.share());
    return thought;
}

// Given a share, searcher 1 solves for a while and then joins the search, which all others run from the
// start.
ThinkResult think_together(Kernel& kernel, const SearchRequest& request, Budget& budget,
                           std::optional<double> solver_share) {
    SearchRequest unwatched = request;
    unwatched.on_progress = nullptr;
    ThinkResult thought;
    in_parallel(kernel, budget.share(), [&](int number, Budget& own) {
        Searcher& searcher = kernel.searcher(number);
        if (number == 0) {
            thought.search = searcher.search(request, own.share());
            return !own.exhausted();  // Under a node limit the others may still have nodes to spend.
        }
        if (number == 1 && solver_share) {
            thought.solution =
                searcher.solve(request.position, request.mover, solver_limits(own, *solver_share));
            if (thought.solution.winner) return true;
        }
        if (!own.exhausted()) searcher.search(unwatched, own.share());
        return false;
    });
    return thought;
}

// This search calls on the solver by itself.
ThinkResult think_best_first(Kernel& kernel, SearchRequest request, Budget& budget,
                             const Teamwork& teamwork) {
    request.solver_effort = teamwork.solver_share / Teamwork{}.solver_share;
    ThinkResult thought;
    if (kernel.searchers() == 1 || teamwork.alone) {
        thought.search = kernel.searcher(0).search(request, budget.share());
    } else {
        thought = think_together(kernel, request, budget, std::nullopt);
    }
    thought.solution = kernel.searcher(0).recall(request.position, request.mover);
    return thought;
}

}  // namespace

ThinkResult think(Kernel& kernel, const SearchRequest& request, Budget& budget, const Teamwork& teamwork) {
    if (kernel.search_kind() == SearchKind::BestFirst)
        return think_best_first(kernel, request, budget, teamwork);
    const double share = teamwork.solver_share;
    ThinkResult thought = kernel.searchers() == 1 || teamwork.alone
                              ? think_alone(kernel.searcher(0), request, budget, share)
                              : think_together(kernel, request, budget, share);
    // The search sees an end that only the solver can prove. The solver may always expand the position
    // itself.
    if (!thought.solution.winner && thought.search.likely_winner && share > 0) {
        thought.solution = kernel.searcher(0).solve(request.position, request.mover, budget.share(0.9));
    }
    return thought;
}

void ponder(const std::stop_token& stop, Kernel& kernel, const Position& position, Color mover) {
    if (position.empty_cells().empty()) return;
    // Nobody knows when the reply will come, so the solver and the search take ever longer turns.
    for (Seconds turn(0.125); turn <= Seconds(32) && !stop.stop_requested(); turn *= 2) {
        Budget budget({.time = turn, .stop = stop});
        if (think(kernel, {.position = position, .mover = mover, .wants_value = true}, budget)
                .solution.winner)
            return;
    }
}

}  // namespace ziggurat
