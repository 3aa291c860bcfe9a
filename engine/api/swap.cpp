#include "engine/api/swap.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/base/try.h"

namespace ziggurat {
namespace {

CellSet distinct_openings(const Geometry& geometry) {
    CellSet cells;
    for (const Cell cell : geometry.cells()) cells.insert(std::min(cell, geometry.rotated(cell)));
    return cells;
}

// Where the search disagrees with what is established, all its odds move just far enough to agree.
void defer_to_knowledge(Ranking& ranking, bool swap) {
    constexpr double kMargin = 0.01;
    const auto odds = [](double chance) { return chance / (1 - chance); };
    const double best = ranking.moves.front().win_chance;
    if (ranking.moves.front().winner || (swap ? best < 0.5 : best > 0.5)) return;
    const double factor = odds(swap ? 0.5 - kMargin : 0.5 + kMargin) / odds(best);
    for (RankedMove& move : ranking.moves) {
        if (!move.winner) move.win_chance = 1 / (1 + 1 / (factor * odds(move.win_chance)));
    }
}

Ranking with_swap(const RankRequest& request, Ranking ranking) {
    constexpr double kLeastDoubt = 0.001;
    if (request.listed.any() || request.avoided.any()) {
        if (ranking.winner) ranking.winner = Color::White;
        return ranking;
    }
    const Geometry& geometry = request.position.geometry();
    const Cell opening = request.position.occupied().front();
    if (!ranking.winner && is_established(geometry, opening))
        defer_to_knowledge(ranking, worth_swapping(geometry, opening));

    RankedMove swap = ranking.moves.front();
    swap.swap = true;
    swap.cell = opening;
    swap.prior = 0;
    for (Cell& cell : swap.line) cell = geometry.transposed(cell);
    swap.win_chance = std::clamp(1 - swap.win_chance, kLeastDoubt, 1 - kLeastDoubt);
    swap.winner.reset();
    if (ranking.winner) {
        swap.winner = opponent(*ranking.winner);
        swap.win_chance = swap.winner == Color::White ? 1 : 0;
        ranking.winner = Color::White;
    }
    const auto worse = std::ranges::find_if(
        ranking.moves, [&](const RankedMove& move) { return move.win_chance < swap.win_chance; });
    ranking.moves.insert(worse, swap);
    return ranking;
}

bool is_borderline(const Geometry& geometry, Cell opening) {
    const CellSet around = geometry.neighbours(opening);
    return std::any_of(around.begin(), around.end(), [&](Cell neighbour) {
        return worth_swapping(geometry, neighbour) != worth_swapping(geometry, opening);
    });
}

// The search's estimates of first moves are rough. So the established fair moves lead, and then come those on
// the border between the strong moves and the weak.
Ranking by_fairness(const RankRequest& request, Ranking ranking) {
    const Geometry& geometry = request.position.geometry();
    const std::vector<Cell> fair = fair_openings(geometry);
    const auto proved = [](const RankedMove& move) { return move.winner.has_value(); };
    ranking.winner = std::ranges::all_of(ranking.moves, proved) ? std::optional(Color::White) : std::nullopt;
    for (RankedMove& move : ranking.moves) {
        move.win_chance = std::min(move.win_chance, 1 - move.win_chance);
        if (move.winner) move.winner = Color::White;
    }
    std::ranges::stable_sort(ranking.moves, {}, [&](const RankedMove& move) {
        const Cell cell = move.cell;
        const auto place =
            std::min(std::ranges::find(fair, cell), std::ranges::find(fair, geometry.rotated(cell)));
        return std::tuple(place - fair.begin(), !is_borderline(geometry, cell), -move.win_chance);
    });
    if (request.listed.empty() && std::ssize(ranking.moves) > request.others)
        ranking.moves.resize(request.others);
    return ranking;
}

// On the smallest board the first move ends the game.
bool is_lost_to_swap(SwapRule rule, const Position& position) {
    return rule == SwapRule::OpponentMaySwap && position.geometry().cell_count() > 1;
}

// Where no stone of White's is proved to win.
void give_to_white(const Position& position, Proof& proof) {
    Solution& solution = proof.solution;
    proof.swap_wins = solution.winner.has_value();
    solution.by_stealing = !proof.swap_wins;
    solution.winner = Color::White;
    for (Cell& cell : proof.main_line) cell = position.geometry().transposed(cell);
    for (const Cell cell : std::exchange(solution.proof, {}))
        solution.proof.insert(position.geometry().transposed(cell));
    if (solution.by_stealing) solution.proof = position.geometry().cells();
}

// Each move is followed by its image under the half turn.
Ranking with_images(const Geometry& geometry, const Ranking& ranking) {
    Ranking whole{.winner = ranking.winner, .nodes = ranking.nodes};
    for (RankedMove move : ranking.moves) {
        whole.moves.push_back(move);
        if (geometry.rotated(move.cell) == move.cell) continue;
        move.cell = geometry.rotated(move.cell);
        for (Cell& cell : move.line) cell = geometry.rotated(cell);
        whole.moves.push_back(move);
    }
    return whole;
}

}  // namespace

Ranking rank_under(SwapRule rule, Engine& engine, const RankRequest& request, const Limits& limits,
                   const RankingWatcher& watcher, decltype(&Engine::rank) method) {
    const Geometry& geometry = request.position.geometry();
    const bool opening = is_lost_to_swap(rule, request.position);
    if (!opening && rule != SwapRule::WeMaySwap) return (engine.*method)(request, limits, watcher);

    const bool every_opening = opening && request.listed.empty();
    const auto apply = [&](const Ranking& plain) {
        if (!opening) return with_swap(request, plain);
        const bool wants_all = every_opening && request.others >= geometry.cell_count();
        return by_fairness(request, wants_all ? with_images(geometry, plain) : plain);
    };
    RankingWatcher passed_on;
    if (watcher) passed_on = [&](const Ranking& so_far) { watcher(apply(so_far)); };
    const CellSet openings =
        request.avoided.any() ? geometry.cells() - request.avoided : distinct_openings(geometry);
    const RankRequest asked =
        every_opening ? RankRequest{request.position, request.mover, openings, 0} : request;
    return apply((engine.*method)(asked, limits, passed_on));
}

absl::StatusOr<Proof> solve_under(SwapRule rule, Engine& engine, const OpenPosition& given,
                                  const ProofRequest& request, const SolverWatcher& watcher) {
    const auto& [position, mover] = given;
    Proof proof;
    if (request.all_moves) proof.moves.emplace();
    if (is_lost_to_swap(rule, position)) {
        proof.solution = {.winner = Color::White, .proof = position.empty_cells()};
        return proof;
    }
    const Seconds started = steady_time();
    if (request.all_moves) {
        ASSIGN_OR_RETURN(const MoveMap map,
                         engine.solve_all_moves(position, mover, request.limits, Turns::IfLimited, watcher));
        proof.solution = map.solution;
        proof.moves = map.moves;
    } else {
        ASSIGN_OR_RETURN(proof.solution, engine.solve(position, mover, request.limits, watcher));
    }
    proof.time = steady_time() - started;
    if (request.main_line) {
        proof.main_line = engine.main_line(position, mover, proof.solution,
                                           {.time = kMainLineTime, .stop = request.limits.stop});
    }
    if (rule == SwapRule::WeMaySwap && !position.winner() && proof.solution.winner != Color::White)
        give_to_white(position, proof);
    return proof;
}

absl::StatusOr<std::vector<Opening>> swap_map(Engine& engine, const Geometry& geometry,
                                              const Limits& limits) {
    constexpr int kLargestSolved = 8;
    constexpr double kSolvingShare = 0.8;
    const Position empty(geometry);
    Budget budget(limits);
    WinningMoves proved{.unknown = geometry.cells()};
    if (geometry.rows() <= kLargestSolved) {
        ASSIGN_OR_RETURN(const MoveMap map,
                         engine.solve_all_moves(empty, Color::Black, budget.share(kSolvingShare)));
        proved = map.moves;
    }
    std::vector<Opening> openings;
    for (const Cell cell : geometry.cells()) {
        const bool wins = proved.winning.contains(cell);
        openings.push_back({cell, wins, Opening::Source::Proved, wins ? 1.0 : 0.0});
    }
    const CellSet open = proved.unknown & distinct_openings(geometry);
    if (open.empty()) return openings;
    for (const RankedMove& move :
         with_images(geometry, engine.rank({empty, Color::Black, open, 0}, budget.share())).moves) {
        using enum Opening::Source;
        const Opening::Source source = move.winner                           ? Proved
                                       : is_established(geometry, move.cell) ? Established
                                                                             : Estimated;
        const bool swap = source == Established ? worth_swapping(geometry, move.cell) : move.win_chance > 0.5;
        openings[index(move.cell)] = {move.cell, swap, source, move.win_chance};
    }
    return openings;
}

}  // namespace ziggurat
