#include "engine/api/review/puzzles.h"

#include <algorithm>
#include <cmath>

#include "engine/api/review/mistakes.h"
#include "engine/base/random.h"

namespace ziggurat {
namespace {

constexpr double kObviousPrior = 0.5;
constexpr double kHopelessChance = 0.03;
constexpr int kMostFailures = 2;  // In a row.

double prior_of(const Prediction& glance, Cell cell) {
    return std::ranges::find(glance.policy, cell, &CellScore::cell)->score;
}

// The player who is behind follows the policy. The leader draws some plausible moves, and plays the one that
// leaves the game closest.
Cell close_move(Engine& engine, const Position& position, Color mover, Prediction glance,
                std::mt19937_64& random) {
    constexpr double kLead = 0.7;
    constexpr double kFlattening = 0.3;
    constexpr std::size_t kDrawn = 6;
    if (glance.win_chance < kLead) return std::ranges::max(glance.policy, {}, &CellScore::score).cell;
    // A draw without replacement, by the keys of Efraimidis and Spirakis.
    for (CellScore& move : glance.policy)
        move.score = -std::log1p(-uniform(random)) / std::pow(move.score, kFlattening);
    std::ranges::stable_sort(glance.policy, {}, &CellScore::score);
    glance.policy.resize(std::min(glance.policy.size(), kDrawn));
    for (CellScore& move : glance.policy)
        move.score =
            std::abs(engine.glance(position.with(mover, move.cell), opponent(mover)).win_chance - 0.5);
    return std::ranges::min(glance.policy, {}, &CellScore::score).cell;
}

// The positions of a close finish, until fill-in decides the game.
std::vector<Puzzle> played_on(Engine& engine, const Stage& last, const std::stop_token& stop) {
    std::mt19937_64 random(last.number);
    std::vector<Puzzle> positions;
    for (Puzzle next{last.position, last.mover, last.number}; !stop.stop_requested();) {
        const Prediction glance = engine.glance(next.position, next.mover);
        if (glance.win_chance == 0 || glance.win_chance == 1) break;
        next.variation.push_back(close_move(engine, next.position, next.mover, glance, random));
        next.position.place(std::exchange(next.mover, opponent(next.mover)), next.variation.back());
        positions.push_back(next);
    }
    return positions;
}

// Tries the likeliest moves first, since one of them mostly wins too. Each refutation also answers every move
// outside its proof set.
bool all_others_lose(Engine& engine, const Puzzle& puzzle, Cell answer, Prediction glance,
                     const Limits& limits) {
    const Color replier = opponent(puzzle.mover);
    CellSet open = puzzle.position.empty_cells() - CellSet{answer};
    std::ranges::stable_sort(glance.policy, std::greater(), &CellScore::score);
    for (const CellScore& move : glance.policy) {
        if (!open.contains(move.cell)) continue;
        const Solution reply =
            engine.solve(puzzle.position.with(puzzle.mover, move.cell), replier, limits).value_or(Solution{});
        if (reply.winner != replier) return false;
        open &= reply.proof;
    }
    return true;
}

// Adds those of a line of positions that are puzzles.
void add_puzzles(Engine& engine, std::vector<Puzzle> positions, const Limits& limits,
                 std::vector<Puzzle>& puzzles) {
    for (int failures = 0; !positions.empty() && failures < kMostFailures && !limits.stop.stop_requested();
         positions.pop_back()) {
        Puzzle& puzzle = positions.back();
        const Prediction glance = engine.glance(puzzle.position, puzzle.mover);
        if (puzzle.position.winner() || glance.win_chance < kHopelessChance) continue;
        const Solution solution = engine.solve(puzzle.position, puzzle.mover, limits).value_or(Solution{});
        failures = solution.winner ? 0 : failures + 1;
        if (!solution.move) continue;

        puzzle.prior = prior_of(glance, *solution.move);
        puzzle.work = solution.work;
        // Players may overlook one key move for many turns.
        const bool repeated = std::ranges::any_of(
            puzzles, [&](const Puzzle& found) { return found.line.front() == solution.move; });
        if (puzzle.prior >= kObviousPrior || repeated ||
            !all_others_lose(engine, puzzle, *solution.move, glance, limits))
            continue;
        puzzle.line = engine.main_line(puzzle.position, puzzle.mover, solution, limits);
        if (puzzle.line.empty()) puzzle.line = {*solution.move};
        puzzles.push_back(std::move(puzzle));
    }
}

}  // namespace

int Puzzle::difficulty() const {
    constexpr double kBitsPerGrade = 1.5;
    const double bits = std::log2(kObviousPrior / prior) + std::log2(1 + static_cast<double>(work)) / 2;
    return std::clamp(static_cast<int>(std::ceil(bits / kBitsPerGrade)), 1, kHardestPuzzle);
}

std::vector<Puzzle> find_puzzles(Engine& engine, const std::vector<Stage>& stages, std::uint64_t nodes,
                                 PlayOn play_on, const std::stop_token& stop) {
    engine.clear();
    std::vector<Puzzle> positions;
    for (std::size_t number = 0; number < stages.size(); ++number) {
        const Stage& stage = stages[number];
        if (stage.swap == SwapRule::Off)
            positions.push_back(
                {stage.position, stage.mover, stage.number, {}, {}, played_from(stages, number)});
    }
    const Limits limits{.nodes = nodes, .stop = stop};
    std::vector<Puzzle> puzzles;
    add_puzzles(engine, std::move(positions), limits, puzzles);
    if (play_on == PlayOn::Yes) add_puzzles(engine, played_on(engine, stages.back(), stop), limits, puzzles);
    return puzzles;
}

}  // namespace ziggurat
