#include "engine/solver/endgame.h"

#include <algorithm>
#include <tuple>

#include "engine/strategy/pairing.h"

namespace ziggurat {
namespace {

std::vector<Cell> by_current(Searcher& searcher, const Position& position, const CellSet& cells) {
    searcher.inspector().reset(position);
    std::vector<CellScore> scores = searcher.inspector().evaluate(Tier::Stones, {}).currents;
    std::ranges::stable_sort(scores, std::greater(), &CellScore::score);
    std::vector<Cell> ordered;
    for (const CellScore& score : scores) {
        if (cells.contains(score.cell)) ordered.push_back(score.cell);
    }
    return ordered;
}

std::optional<ProvedWin> winning_reply(Searcher& searcher, const Position& position, Color winner,
                                       const HeldProof& held, Budget& budget) {
    constexpr std::uint64_t kShortWinNodes = 200;
    if (const std::optional<ShortWin> win =
            searcher.shortest_win(position, winner, {.nodes = kShortWinNodes})) {
        return win_by(searcher, position, winner, win->move, win->proof);
    }
    if (const Solution known = searcher.recall(position, winner); known.move) {
        return win_by(searcher, position, winner, *known.move, known.proof);
    }
    return follow_proof(searcher, held, position, winner, budget);
}

// The loser enters one pair after another, unless a win in one must be blocked.
std::vector<Cell> paired_line(Searcher& searcher, Position position, Color mover, Color winner) {
    std::vector<Cell> line;
    for (; !position.winner(); mover = opponent(mover)) {
        const std::optional<ShortWin> last = searcher.shortest_win(position, winner, {.nodes = 1});
        const Solution paired = solve_by_pairing(position, mover);
        line.push_back(last ? last->move : paired.move.value_or(paired.proof.front()));
        position.place(mover, line.back());
    }
    return line;
}

}  // namespace

ProvedWin quickest_win(Searcher& searcher, const Position& position, Color mover, const ProvedWin& win,
                       Budget& budget) {
    constexpr std::uint64_t kShortWinNodes =
        50'000;  // Far cheaper than the solver's, and not counted with them.
    constexpr std::uint64_t kEasyProof = 16;

    Limits limits{.time = budget.time_left() / 2, .nodes = kShortWinNodes, .stop = budget.stop()};
    if (const std::optional<ShortWin> exact = searcher.shortest_win(position, mover, limits)) {
        return win_by(searcher, position, mover, exact->move, exact->proof);
    }

    // Too far for that. Shorten the chain instead, if the win stays easy to prove.
    const CellSet usable = win.after.proof.with(win.move) & position.empty_cells();
    const CellSet direct = searcher.shortest_paths(position, mover, usable);
    if (direct.contains(win.move)) return win;
    for (const Cell move : by_current(searcher, position, direct)) {
        if (budget.interrupted()) break;
        limits = budget.share(0.25);
        limits.nodes = kEasyProof;
        const Solution after = searcher.solve(position.with(mover, move), opponent(mover), limits);
        if (after.winner == mover && after.work <= kEasyProof)
            return {move, HeldProof(position.with(mover, move), mover, after.proof)};
    }
    return win;
}

Cell toughest_defence(Searcher& searcher, const Position& position, Color mover, const CellSet& proof,
                      Budget& budget) {
    // A move outside the proof set leaves the proof as it is.
    const std::vector<Cell> moves =
        by_current(searcher, position, proof.any() ? proof : position.empty_cells());
    Cell toughest = moves.front();
    std::tuple<std::uint64_t, int> highest{0, 0};
    for (const Cell move : moves) {
        Solution after = searcher.recall(position.with(mover, move), opponent(mover));
        if (!after.winner && !budget.exhausted()) {
            after = searcher.solve(position.with(mover, move), opponent(mover), budget.share(0.25));
        }
        if (const std::tuple cost{after.work, after.proof.size()}; cost > highest) {
            highest = cost;
            toughest = move;
        }
    }
    return toughest;
}

std::vector<Cell> find_main_line(Searcher& searcher, Position position, Color mover, const Solution& solution,
                                 const Limits& limits) {
    std::vector<Cell> line;
    if (!solution.winner || (solution.winner == mover && !solution.move)) return line;
    const Color winner = *solution.winner;
    if (const Solution paired = solve_by_pairing(position, mover);
        paired.winner && paired.move == solution.move) {
        return paired_line(searcher, position, mover, winner);
    }
    const Color loser = opponent(winner);
    const auto play = [&](Color color, Cell cell) {
        position.place(color, cell);
        line.push_back(cell);
    };

    HeldProof held(position, winner, solution.proof);
    if (solution.move) {
        held = win_by(searcher, position, winner, *solution.move, solution.proof).after;
        play(winner, *solution.move);
    }
    Budget budget(limits);
    Budget no_search({.nodes = 0});
    while (!position.winner()) {
        const CellSet needed = held.proof & position.empty_cells();
        const std::optional<ShortWin> threat = searcher.shortest_win(position, winner, {.nodes = 1});
        const Cell defence =
            threat ? threat->move : toughest_defence(searcher, position, loser, needed, no_search);
        const std::optional<ProvedWin> win =
            winning_reply(searcher, position.with(loser, defence), winner, held, budget);
        if (!win) break;
        play(loser, defence);
        play(winner, win->move);
        held = win->after;
    }
    return line;
}

}  // namespace ziggurat
