#include "engine/player/opening.h"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace ziggurat {
namespace {

constexpr int kEven = 50;

// For each cell, or none for a board that was not analyzed.
std::vector<int> first_move_chances(const Geometry& geometry) {
    static const std::map<int, std::vector<int>> kBySide{
#include "engine/player/first_moves.inc"
    };
    const auto found = kBySide.find(geometry.columns());
    return found == kBySide.end() ? std::vector<int>() : found->second;
}

// The solved boards all show one picture: a first move wins unless it is close to one of Black's own
// edges, and even there it wins near the obtuse corner. The weak band widens as the board grows.
bool strong_by_rule_of_thumb(const Geometry& geometry, Cell opening) {
    const Cell cell = std::min(opening, geometry.rotated(opening));
    const int side = geometry.columns();
    const int from_acute = geometry.column(cell);
    const int from_obtuse = side - 1 - from_acute;
    switch (geometry.row(cell)) {
        case 0:
            return from_obtuse == 0;
        case 1:
            if (side <= 7) return from_acute >= (side <= 6 ? 1 : 2);
            return from_obtuse <= 1 || from_acute == 1 || from_acute == 2;
        case 2:
            if (from_acute == 0) return side == 6;
            if (from_obtuse == 0) return side != 5 && side != 7 && side != 8;
            return side <= 11 || from_acute <= 2 || from_obtuse <= 2;
        default:
            return true;
    }
}

// Without their half turns.
std::vector<Cell> distinct_fair_openings(const Geometry& geometry) {
    constexpr int kChoices = 3;
    if (const std::vector<int> chances = first_move_chances(geometry); !chances.empty()) {
        std::vector<Cell> cells;
        for (const Cell cell : geometry.cells()) {
            if (cell < geometry.rotated(cell)) cells.push_back(cell);
        }
        std::ranges::stable_sort(cells, {},
                                 [&](Cell cell) { return std::abs(chances[index(cell)] - kEven); });
        cells.resize(kChoices);
        return cells;
    }
    if (geometry.columns() < 3) return {geometry.cell(0, 0)};
    if (geometry.columns() < 7) return {geometry.cell(0, 1)};
    return {geometry.cell(0, 1), geometry.cell(0, 2), geometry.cell(2, 1)};
}

}  // namespace

bool worth_swapping(const Geometry& geometry, Cell opening) {
    const std::vector<int> chances = first_move_chances(geometry);
    return chances.empty() ? strong_by_rule_of_thumb(geometry, opening) : chances[index(opening)] > kEven;
}

std::vector<Cell> fair_openings(const Geometry& geometry) {
    std::vector<Cell> cells = distinct_fair_openings(geometry);
    for (std::size_t i = cells.size(); i-- > 0;) cells.push_back(geometry.rotated(cells[i]));
    return cells;
}

}  // namespace ziggurat
