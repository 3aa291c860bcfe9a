#include "engine/player/main_line.h"

#include "engine/player/crossing.h"
#include "engine/player/endgame.h"
#include "engine/player/held_proof.h"

namespace ziggurat {
namespace {

std::optional<ProvedWin> winning_reply(Worker& worker, const Position& position, Color winner,
                                       const HeldProof& held, Budget& budget) {
    constexpr std::uint64_t kShortWinNodes = 200;
    if (const std::optional<ShortWin> win =
            worker.shortest_win(position, winner, {.nodes = kShortWinNodes})) {
        return win_by(worker, position, winner, win->move, win->proof);
    }
    if (const Solution known = worker.recall(position, winner); known.move) {
        return win_by(worker, position, winner, *known.move, known.proof);
    }
    return follow_proof(worker, held, position, winner, budget);
}

// The loser enters one pair after another, unless a win in one must be blocked.
std::vector<Cell> paired_line(Worker& worker, Position position, Color mover, Color winner) {
    std::vector<Cell> line;
    for (; !position.winner(); mover = opponent(mover)) {
        const std::optional<ShortWin> last = worker.shortest_win(position, winner, {.nodes = 1});
        const Solution paired = solve_by_pairing(position, mover);
        line.push_back(last ? last->move : paired.move.value_or(paired.proof.front()));
        position.place(mover, line.back());
    }
    return line;
}

}  // namespace

std::vector<Cell> find_main_line(Worker& worker, Position position, Color mover, const Solution& solution,
                                 const Limits& limits) {
    std::vector<Cell> line;
    if (!solution.winner || (solution.winner == mover && !solution.move)) return line;
    const Color winner = *solution.winner;
    if (const Solution paired = solve_by_pairing(position, mover);
        paired.winner && paired.move == solution.move) {
        return paired_line(worker, position, mover, winner);
    }
    const Color loser = opponent(winner);
    const auto play = [&](Color color, Cell cell) {
        position.place(color, cell);
        line.push_back(cell);
    };

    HeldProof held(position, winner, solution.proof);
    if (solution.move) {
        held = win_by(worker, position, winner, *solution.move, solution.proof).after;
        play(winner, *solution.move);
    }
    Budget budget(limits);
    Budget no_search({.nodes = 0});
    while (!position.winner()) {
        const CellSet needed = held.proof & position.empty_cells();
        const std::optional<ShortWin> threat = worker.shortest_win(position, winner, {.nodes = 1});
        const Cell defence =
            threat ? threat->move : toughest_defence(worker, position, loser, needed, no_search);
        const std::optional<ProvedWin> win =
            winning_reply(worker, position.with(loser, defence), winner, held, budget);
        if (!win) break;
        play(loser, defence);
        play(winner, win->move);
        held = win->after;
    }
    return line;
}

}  // namespace ziggurat
