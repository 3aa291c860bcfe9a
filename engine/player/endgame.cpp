#include "engine/player/endgame.h"

#include <algorithm>
#include <tuple>
#include <vector>

namespace ziggurat {
namespace {

Solution solve_after(Worker& worker, const Position& position, Color mover, Cell move, const Limits& limits,
                     Budget& budget) {
    const Solution solution = worker.solve(position.with(mover, move), opponent(mover), limits);
    budget.charge(solution.nodes);
    return solution;
}

std::vector<Cell> by_current(Worker& worker, const Position& position, const CellSet& cells) {
    worker.study().reset(position);
    std::vector<CellScore> scores = worker.study().evaluate(Tier::Stones, {}).currents;
    std::ranges::stable_sort(scores, std::greater(), &CellScore::score);
    std::vector<Cell> ordered;
    for (const CellScore& score : scores) {
        if (cells.contains(score.cell)) ordered.push_back(score.cell);
    }
    return ordered;
}

}  // namespace

ProvedWin quickest_win(Worker& worker, const Position& position, Color mover, const ProvedWin& win,
                       Budget& budget) {
    constexpr std::uint64_t kShortWinNodes =
        50'000;  // Far cheaper than the solver's, and not counted with them.
    constexpr std::uint64_t kEasyProof = 16;

    Limits limits = budget.share(0.5);
    limits.nodes = kShortWinNodes;
    if (const std::optional<ShortWin> exact = worker.shortest_win(position, mover, limits)) {
        return win_by(worker, position, mover, exact->move, exact->proof);
    }

    // Too far for that. Shorten the chain instead, if the win stays easy to prove.
    const CellSet usable = win.after.proof.with(win.move) & position.empty_cells();
    const CellSet direct = worker.shortest_paths(position, mover, usable);
    if (direct.contains(win.move)) return win;
    for (const Cell move : by_current(worker, position, direct)) {
        if (budget.interrupted()) break;
        limits = budget.share(0.25);
        limits.nodes = kEasyProof;
        const Solution after = solve_after(worker, position, mover, move, limits, budget);
        if (after.winner == mover && after.work <= kEasyProof)
            return {move, HeldProof(position.with(mover, move), mover, after.proof)};
    }
    return win;
}

Cell toughest_defence(Worker& worker, const Position& position, Color mover, const CellSet& proof,
                      Budget& budget) {
    // A move outside the proof set leaves the proof as it is.
    const std::vector<Cell> moves =
        by_current(worker, position, proof.any() ? proof : position.empty_cells());
    Cell toughest = moves.front();
    std::tuple<std::uint64_t, int> highest{0, 0};
    for (const Cell move : moves) {
        Solution after = worker.recall(position.with(mover, move), opponent(mover));
        if (!after.winner && !budget.exhausted()) {
            after = solve_after(worker, position, mover, move, budget.share(0.25), budget);
        }
        if (const std::tuple cost{after.work, after.proof.size()}; cost > highest) {
            highest = cost;
            toughest = move;
        }
    }
    return toughest;
}

}  // namespace ziggurat
