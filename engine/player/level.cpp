#include "engine/player/level.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/random.h"

namespace ziggurat {
namespace {

// Each level wins about seven games in eight against the one below. New weights need the matches in
// docs/performance.md again.
constexpr std::array<SamplingLevel, 6> kSamplingLevels{{
    {.choices = 16, .temperature = 6, .contact = 0.75, .blocks = false},
    {.choices = 16, .temperature = 6, .contact = 0.5},
    {.choices = 14, .temperature = 4, .contact = 0.33},
    {.choices = 13, .temperature = 3.7, .contact = 0.13},
    {.choices = 11, .temperature = 3.2},
    {.choices = 7, .temperature = 2.2},
}};

constexpr std::array<Handicap, 3> kHandicaps{{
    {.nodes = 8, .time = Seconds(0.25), .solver_share = 0, .noise = 2.8},
    {.nodes = 25, .time = Seconds(0.5), .solver_share = 0, .noise = 1.1},
    {.nodes = 200, .time = Seconds(1), .solver_share = 0.1, .noise = 0.5},
}};

static_assert(kSamplingLevels.size() + kHandicaps.size() + 1 == kFullStrength);

std::vector<CellScore> contact_moves(const Position& position) {
    std::vector<CellScore> moves;
    for (const Cell cell : position.empty_cells()) {
        if (position.geometry().neighbours(cell).intersects(position.occupied())) moves.push_back({cell, 1});
    }
    return moves;
}

std::vector<CellScore> first_impressions(Searcher& searcher, const Position& position, Color mover,
                                         EvaluatorKind evaluator) {
    searcher.inspector().reset(position);
    // Once fill-in settles the game, the network has nothing to say of the cells that remain to be played.
    if (evaluator == EvaluatorKind::Circuit || searcher.inspector().analyze(mover, Tier::FillIn, {}).winner) {
        return searcher.inspector().evaluate(Tier::Stones, {}).currents;
    }
    return searcher.predict(position, mover).policy;
}

}  // namespace

Level level_numbered(int number) {
    if (number == kFullStrength) return FullStrength{};
    if (number <= std::ssize(kSamplingLevels)) return kSamplingLevels[number - 1];
    return kHandicaps[number - 1 - kSamplingLevels.size()];
}

Cell sample_move(Searcher& searcher, const Position& position, Color mover, const SamplingLevel& sampling,
                 EvaluatorKind evaluator, std::mt19937_64& random) {
    const std::optional<ShortWin> threat = searcher.shortest_win(position, opponent(mover), {.nodes = 1});
    if (threat && sampling.blocks) return threat->move;

    std::vector<CellScore> moves;
    if (uniform(random) < sampling.contact) moves = contact_moves(position);
    if (moves.empty()) {
        moves = first_impressions(searcher, position, mover, evaluator);
        std::ranges::stable_sort(moves, std::greater(), &CellScore::score);
        moves.resize(std::min<std::size_t>(moves.size(), sampling.choices));
    }
    const auto weight = [&](const CellScore& move) { return std::pow(move.score, 1 / sampling.temperature); };
    return draw_by_weight(moves, weight, random)->cell;
}

}  // namespace ziggurat
