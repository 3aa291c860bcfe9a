#include "engine/player/watched_solve.h"

#include "engine/player/thinking.h"

namespace ziggurat {
namespace {

std::vector<Cell> line_in_focus(Worker& worker, Position position, Color mover) {
    constexpr std::size_t kLongest = 8;
    std::vector<Cell> line;
    while (line.size() < kLongest) {
        const std::vector<OpenMove> steps = worker.open_moves(position, mover);
        if (steps.empty()) break;
        const OpenMove& step = steps.front();
        if (step.move) line.push_back(*step.move);
        if (step.work == 0) break;
        position = step.after;
        mover = step.mover;
    }
    return line;
}

SolverProgress progress_of(Worker& worker, const Position& position, Color mover, const Solution& solution) {
    SolverProgress progress{.winner = solution.winner, .nodes = solution.nodes};
    if (solution.move) progress.winning.insert(*solution.move);
    if (!solution.winner) progress.line = line_in_focus(worker, position, mover);
    for (const Cell cell : position.empty_cells()) {
        const std::optional<Color> winner = worker.recall(position.with(mover, cell), opponent(mover)).winner;
        if (winner) (winner == mover ? progress.winning : progress.losing).insert(cell);
    }
    return progress;
}

}  // namespace

Solution solve_watched(Kernel& kernel, const Position& position, Color mover, const Limits& limits,
                       const SolverWatcher& watcher) {
    // A pause keeps only what the table holds. The turns grow, so that even a small table gets to the end.
    constexpr double kGrowth = 1.05;
    Budget budget(limits);
    for (Seconds turn(0.3);; turn *= kGrowth) {
        Solution solution = solve_together(kernel, position, mover, budget.share(1).at_most(turn));
        budget.charge(solution.nodes);
        solution.nodes = budget.nodes();
        if (!solution.winner && budget.exhausted()) return solution;
        watcher(progress_of(kernel.worker(0), position, mover, solution));
        if (solution.winner) return solution;
    }
}

}  // namespace ziggurat
