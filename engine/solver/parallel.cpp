#include "engine/solver/parallel.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace ziggurat {

void in_parallel(Kernel& kernel, const Limits& limits, const std::function<bool(int number, Budget&)>& task) {
    Budget whole(limits);
    std::stop_source done;
    const std::stop_callback forward(limits.stop, [&] { done.request_stop(); });
    const int count = kernel.searchers();
    std::deque<Budget> parts;
    for (int number = 0; number < count; ++number) {
        Limits part{.time = limits.time, .stop = done.get_token()};
        if (limits.nodes)
            part.nodes = *limits.nodes / count + (std::cmp_less(number, *limits.nodes % count) ? 1 : 0);
        parts.emplace_back(part);
    }
    kernel.run_searchers([&](int number) {
        if (task(number, parts[number])) done.request_stop();
    });
    for (const Budget& part : parts) whole.count_nodes(part.nodes());
}

Solution solve_together(Kernel& kernel, const Position& position, Color mover, const Limits& limits) {
    std::vector<Solution> solutions(kernel.searchers());
    in_parallel(kernel, limits, [&](int number, Budget& budget) {
        solutions[number] = kernel.searcher(number).solve(position, mover, budget.share());
        return solutions[number].winner.has_value();
    });
    Solution solution = std::ranges::max(
        solutions, {}, [](const Solution& each) { return std::pair(each.winner.has_value(), each.work); });
    solution.nodes = 0;
    for (const Solution& each : solutions) solution.nodes += each.nodes;
    return solution;
}

}  // namespace ziggurat
