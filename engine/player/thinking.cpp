#include "engine/player/thinking.h"

#include <algorithm>
#include <stop_token>
#include <utility>
#include <vector>

namespace ziggurat {
namespace {

Limits solver_limits(const Budget& budget, double share) {
    Limits limits = budget.share(share > 0 ? share : 1);
    if (share == 0) limits.nodes = 0;
    return limits;
}

// The workers' nodes add up to the whole, with the odd ones going to the first.
Limits part_for_worker(Limits limits, int number, int workers) {
    if (limits.nodes)
        limits.nodes = *limits.nodes / workers + (std::cmp_less(number, *limits.nodes % workers) ? 1 : 0);
    return limits;
}

// The solver goes first, so that the search can use what it proves.
Thought think_alone(Worker& worker, const SearchRequest& request, Budget& budget, double solver_share) {
    Thought thought;
    thought.solution = worker.solve(request.position, request.mover, solver_limits(budget, solver_share));
    budget.charge(thought.solution.nodes);
    if (thought.solution.winner) return thought;
    thought.search = worker.search(request, budget.share(1));
    budget.charge(thought.search.nodes);
    return thought;
}

// Given a share, worker 1 solves for a while and then joins the search, which all others run from the start.
Thought think_together(Kernel& kernel, const SearchRequest& request, Budget& budget,
                       std::optional<double> solver_share) {
    std::stop_source done;
    Limits each = budget.share(1);
    const std::stop_callback forward(each.stop, [&] { done.request_stop(); });
    each.stop = done.get_token();
    std::vector<Budget> budgets;
    for (int number = 0; number < kernel.workers(); ++number)
        budgets.emplace_back(part_for_worker(each, number, kernel.workers()));

    SearchRequest unwatched = request;
    unwatched.on_progress = nullptr;

    Thought thought;
    kernel.run_workers([&](int number) {
        Worker& worker = kernel.worker(number);
        Budget& own = budgets[number];
        if (number == 0) {
            thought.search = worker.search(request, own.share(1));
            own.charge(thought.search.nodes);
            // Under a node limit the others may still have nodes to spend.
            if (!own.exhausted()) done.request_stop();
            return;
        }
        if (number == 1 && solver_share) {
            thought.solution =
                worker.solve(request.position, request.mover, solver_limits(own, *solver_share));
            own.charge(thought.solution.nodes);
            if (thought.solution.winner) done.request_stop();
        }
        if (!own.exhausted()) own.charge(worker.search(unwatched, own.share(1)).nodes);
    });
    for (const Budget& spent : budgets) budget.charge(spent.nodes());
    return thought;
}

// This search calls on the solver by itself.
Thought think_best_first(Kernel& kernel, SearchRequest request, Budget& budget, const Teamwork& teamwork) {
    request.solver_effort = teamwork.solver_share / Teamwork{}.solver_share;
    Thought thought;
    if (kernel.workers() == 1 || teamwork.alone) {
        thought.search = kernel.worker(0).search(request, budget.share(1));
        budget.charge(thought.search.nodes);
    } else {
        thought = think_together(kernel, request, budget, std::nullopt);
    }
    thought.solution = kernel.worker(0).recall(request.position, request.mover);
    return thought;
}

}  // namespace

Thought think(Kernel& kernel, const SearchRequest& request, Budget& budget, const Teamwork& teamwork) {
    if (kernel.search_kind() == SearchKind::BestFirst)
        return think_best_first(kernel, request, budget, teamwork);
    const double share = teamwork.solver_share;
    Thought thought = kernel.workers() == 1 || teamwork.alone
                          ? think_alone(kernel.worker(0), request, budget, share)
                          : think_together(kernel, request, budget, share);
    // The search sees an end that only the solver can prove. It may always expand the position itself.
    if (!thought.solution.winner && thought.search.likely_winner && share > 0) {
        thought.solution = kernel.worker(0).solve(request.position, request.mover, budget.share(0.9));
        budget.charge(thought.solution.nodes);
    }
    return thought;
}

Solution solve_together(Kernel& kernel, const Position& position, Color mover, const Limits& limits) {
    if (kernel.workers() == 1) return kernel.worker(0).solve(position, mover, limits);
    std::stop_source done;
    const std::stop_callback forward(limits.stop, [&] { done.request_stop(); });
    Limits each = limits;
    each.stop = done.get_token();

    std::vector<Solution> solutions(kernel.workers());
    kernel.run_workers([&](int number) {
        solutions[number] =
            kernel.worker(number).solve(position, mover, part_for_worker(each, number, kernel.workers()));
        if (solutions[number].winner) done.request_stop();
    });
    Solution solution = std::ranges::max(
        solutions, {}, [](const Solution& one) { return std::pair(one.winner.has_value(), one.work); });
    solution.nodes = 0;
    for (const Solution& one : solutions) solution.nodes += one.nodes;
    return solution;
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
