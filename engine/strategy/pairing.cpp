#include "engine/strategy/pairing.h"

#include <algorithm>

namespace ziggurat {
namespace {

std::optional<Strategy> keep_pairs(const Goal& goal, Pairs pairs) {
    const Position& position = goal.position;
    const CellSet empty = position.empty_cells();
    std::erase_if(pairs, [&](const CellSet& pair) { return pair.intersects(position.stones(goal.winner)); });
    std::ranges::stable_sort(pairs, {}, [&](const CellSet& pair) { return (pair & empty).size(); });

    Strategy strategy{goal};
    for (const CellSet& pair : pairs) {
        const CellSet open = pair & empty;
        if (goal.mover == goal.winner && !strategy.root.cell && open.any()) {
            strategy.root.cell = open.front();
        } else if (open == pair) {
            strategy.root.parts.push_back(static_cast<int>(strategy.parts.size()));
            strategy.parts.push_back({{And{pair.front()}, And{pair.without(pair.front()).front()}}});
        } else {
            return std::nullopt;
        }
    }
    return strategy;
}

}  // namespace

std::vector<Pairs> crossing_pairings(const Geometry& geometry, Color color) {
    const bool black = color == Color::Black;
    const int n = black ? geometry.rows() : geometry.columns();
    const int length = black ? geometry.columns() : geometry.rows();
    std::vector<Pairs> pairings;
    for (int offset = 0; offset + n < length; ++offset) {
        const auto cell = [&](int x, int y) {
            return black ? geometry.cell(offset + x, y) : geometry.cell(y, offset + x);
        };
        Pairs& pairs = pairings.emplace_back();
        for (int y = 0; y < n; ++y) {
            for (int x = n - 1 - y; x >= 0; --x) pairs.push_back({cell(x, y), cell(n - y, n - 1 - x)});
        }
    }
    return pairings;
}

std::optional<Strategy> crossing_strategy(const Position& position, Color mover) {
    for (const Color winner : kColors) {
        for (const Pairs& pairs : crossing_pairings(position.geometry(), winner)) {
            if (std::optional<Strategy> strategy = keep_pairs({position, mover, winner}, pairs))
                return strategy;
        }
    }
    return std::nullopt;
}

std::optional<Pairs> pairs_of(const Strategy& strategy) {
    Pairs pairs;
    for (const int index : strategy.root.parts) {
        const Or& part = strategy.parts[index];
        if (!part.bare() || part.branches.size() != 2) return std::nullopt;
        pairs.push_back({*part.branches[0].cell, *part.branches[1].cell});
    }
    return pairs;
}

Solution solve_by_pairing(const Position& position, Color mover) {
    const std::optional<Strategy> strategy = crossing_strategy(position, mover);
    if (!strategy || position.winner()) return {};
    return {.winner = strategy->goal.winner, .move = strategy->root.cell, .proof = support_of(*strategy)};
}

}  // namespace ziggurat
