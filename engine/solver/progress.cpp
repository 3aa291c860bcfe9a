#include "engine/solver/progress.h"

#include <algorithm>
#include <cmath>

namespace ziggurat {
namespace {

// Proof numbers overstate a short search, since one refutation serves for many moves, and understate a long
// one. This law is fitted to searches of the tuning positions and of 9x9 openings.
std::uint64_t work_left_of(const OpenNode& root) {
    constexpr double kScale = 0.05;
    constexpr double kPowerOfNumber = 0.8;
    constexpr double kPowerOfWork = 0.355;
    const auto number = static_cast<double>(std::min(root.win_work, root.loss_work));
    const auto work = static_cast<double>(1 + root.work);
    return 1 + static_cast<std::uint64_t>(kScale * std::pow(number, kPowerOfNumber) *
                                          std::pow(work, kPowerOfWork));
}

// Follows the line in focus. The replies that are counted are the likely loser's first on it.
void follow_focus(Searcher& searcher, Position position, Color mover, SolverProgress& progress) {
    constexpr std::size_t kLongest = 8;
    const int empty_cells = position.empty_cells().size();
    while (progress.line.size() < kLongest) {
        const OpenNode node = searcher.open_node(position, mover);
        if (node.moves.empty()) return;
        if (!progress.outlook) {
            progress.outlook = {.likely_winner = node.win_work <= node.loss_work ? mover : opponent(mover),
                                .work = node.work,
                                .work_left = work_left_of(node)};
        }
        const OpenMove& step = node.moves.front();
        if (step.move && mover != progress.outlook->likely_winner && progress.outlook->replies == 0) {
            progress.outlook->replies = empty_cells - static_cast<int>(progress.line.size());
            progress.outlook->refuted = progress.outlook->replies - node.candidates;
        }
        if (step.move) progress.line.push_back(*step.move);
        if (step.work == 0 && progress.outlook->replies > 0) return;
        position = step.after;
        mover = step.mover;
    }
}

}  // namespace

SolverProgress progress_of(Searcher& searcher, const Position& position, Color mover,
                           const Solution& solution) {
    SolverProgress progress{.winner = solution.winner, .nodes = solution.nodes};
    if (solution.move) progress.winning.insert(*solution.move);
    if (!solution.winner) follow_focus(searcher, position, mover, progress);
    for (const Cell cell : position.empty_cells()) {
        const std::optional<Color> winner =
            searcher.recall(position.with(mover, cell), opponent(mover)).winner;
        if (winner) (winner == mover ? progress.winning : progress.losing).insert(cell);
    }
    return progress;
}

}  // namespace ziggurat
