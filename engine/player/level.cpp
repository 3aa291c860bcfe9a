#include "engine/player/level.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/support/random.h"

namespace ziggurat {
namespace {

constexpr std::array<Instinct, 6> kInstincts{{
    {.choices = 16, .temperature = 6, .contact = 0.75, .blocks = false},
    {.choices = 14, .temperature = 4, .contact = 0.2},
    {.choices = 10, .temperature = 3},
    {.choices = 7, .temperature = 1.9},
    {.choices = 5, .temperature = 1.25},
    {.choices = 3, .temperature = 0.7},
}};

constexpr std::array<Handicap, 3> kHandicaps{{
    {.nodes = 8, .time = Seconds(0.25), .solver_share = 0, .noise = 1.6},
    {.nodes = 60, .time = Seconds(0.5), .solver_share = 0.05, .noise = 0.8},
    {.nodes = 300, .time = Seconds(1), .solver_share = 0.1, .noise = 0.4},
}};

static_assert(kInstincts.size() + kHandicaps.size() + 1 == kFullStrength);

std::vector<CellScore> contact_moves(const Position& position) {
    std::vector<CellScore> moves;
    for (const Cell cell : position.empty_cells()) {
        if (position.geometry().neighbours(cell).intersects(position.occupied())) moves.push_back({cell, 1});
    }
    return moves;
}

std::vector<CellScore> first_impressions(Worker& worker, const Position& position, Color mover,
                                         Evaluator evaluator) {
    worker.study().reset(position);
    // Once fill-in settles the game, the network has nothing to say of the cells that remain to be played.
    if (evaluator == Evaluator::Circuit || worker.study().analyze(mover, Tier::FillIn, {}).winner) {
        return worker.study().evaluate(Tier::Stones, {}).currents;
    }
    return worker.predict(position, mover).policy;
}

}  // namespace

Limits Handicap::tighten(const Limits& limits) const { return limits.at_most(nodes).at_most(time); }

std::optional<Instinct> instinct_at(int level) {
    return level <= std::ssize(kInstincts) ? std::optional(kInstincts[level - 1]) : std::nullopt;
}

std::optional<Handicap> handicap_at(int level) {
    if (instinct_at(level) || level == kFullStrength) return std::nullopt;
    return kHandicaps[level - 1 - kInstincts.size()];
}

Cell move_by_instinct(Worker& worker, const Position& position, Color mover, const Instinct& instinct,
                      Evaluator evaluator, std::mt19937_64& random) {
    const std::optional<ShortWin> threat = worker.shortest_win(position, opponent(mover), {.nodes = 1});
    if (threat && instinct.blocks) return threat->move;

    std::vector<CellScore> moves;
    if (uniform(random) < instinct.contact) moves = contact_moves(position);
    if (moves.empty()) {
        moves = first_impressions(worker, position, mover, evaluator);
        std::ranges::stable_sort(moves, std::greater(), &CellScore::score);
        moves.resize(std::min<std::size_t>(moves.size(), instinct.choices));
    }
    double total = 0;
    for (CellScore& move : moves) move.score = total += std::pow(move.score, 1 / instinct.temperature);
    return std::ranges::lower_bound(moves, total * uniform(random), {}, &CellScore::score)->cell;
}

}  // namespace ziggurat
