#include "engine/api/review/puzzles.h"

#include <algorithm>
#include <cmath>

#include "engine/api/review/mistakes.h"

namespace ziggurat {
namespace {

constexpr double kObviousPrior = 0.5;
constexpr int kMostFailures = 2;    // In a row. A won position can be far easier than the lost one after it.
constexpr int kAllMovesFactor = 4;  // Of the nodes.

bool has_one_winning_move(Engine& engine, const Stage& stage, std::uint64_t nodes,
                          const std::stop_token& stop) {
    std::stop_source enough;
    const std::stop_callback forward(stop, [&] { enough.request_stop(); });
    const absl::StatusOr<MoveMap> map =
        engine.solve_all_moves(stage.position, stage.mover, {.nodes = nodes, .stop = enough.get_token()},
                               Turns::Always, [&](const SolverProgress& progress) {
                                   if (progress.winning.size() > 1) enough.request_stop();
                               });
    return map.ok() && map->moves.winning.size() == 1 && map->moves.unknown.empty();
}

}  // namespace

int Puzzle::difficulty() const {
    constexpr double kBitsPerGrade = 1.5;
    const double bits = std::log2(kObviousPrior / prior) + std::log2(1 + static_cast<double>(work)) / 2;
    return std::clamp(static_cast<int>(std::ceil(bits / kBitsPerGrade)), 1, kHardestPuzzle);
}

std::vector<Puzzle> find_puzzles(Engine& engine, const std::vector<Stage>& stages, std::uint64_t nodes,
                                 const std::stop_token& stop) {
    engine.clear();
    std::vector<Puzzle> puzzles;
    int failures = 0;
    for (std::size_t number = stages.size();
         number-- > 0 && failures < kMostFailures && !stop.stop_requested();) {
        const Stage& stage = stages[number];
        if (stage.position.winner() || stage.swap != SwapRule::Off) continue;
        const Solution solution =
            engine.solve(stage.position, stage.mover, {.nodes = nodes, .stop = stop}).value_or(Solution{});
        failures = solution.winner ? 0 : failures + 1;
        if (!solution.move) continue;

        const Prediction glance = engine.glance(stage.position, stage.mover);
        const double prior = std::ranges::find(glance.policy, *solution.move, &CellScore::cell)->score;
        // Players may overlook one key move for many turns.
        const bool repeated = std::ranges::any_of(
            puzzles, [&](const Puzzle& later) { return later.line.front() == solution.move; });
        if (prior >= kObviousPrior || repeated ||
            !has_one_winning_move(engine, stage, kAllMovesFactor * nodes, stop))
            continue;
        std::vector<Cell> line =
            engine.main_line(stage.position, stage.mover, solution, {.nodes = nodes, .stop = stop});
        if (line.empty()) line = {*solution.move};
        puzzles.push_back({stage.position, stage.mover, stage.number, std::move(line),
                           played_from(stages, number), prior, solution.work});
    }
    return puzzles;
}

}  // namespace ziggurat
