#include "engine/pictures/diagrams.h"

#include "engine/pictures/canvas.h"

namespace ziggurat {
namespace {

std::string parts_svg(const Strategy& strategy, const char* title) {
    Canvas canvas(after_first_move(strategy), title);
    const std::vector<CellSet> supports = part_supports(strategy);
    for (std::size_t i = 0; i < strategy.root.parts.size(); ++i) {
        const CellSet& region = supports[strategy.root.parts[i]];
        canvas.fill(region, tint(i));
        for (const Cell cell : region) canvas.label(cell, std::to_string(i + 1));
    }
    if (strategy.root.cell)
        canvas.dot(center(strategy.goal.position.geometry(), *strategy.root.cell), "#d62728");
    return canvas.svg();
}

}  // namespace

std::string board_svg(const Position& position) { return Canvas(position, "A Hex position").svg(); }

std::string pairing_svg(const Strategy& strategy) { return parts_svg(strategy, "A pairing strategy"); }

std::string regions_svg(const Strategy& strategy) { return parts_svg(strategy, "The regions of a strategy"); }

std::string move_map_svg(const Position& position, const WinningMoves& moves) {
    Canvas canvas(position, "The moves that win (+) and lose (-)");
    const auto mark = [&](const CellSet& cells, const char* color, const char* sign) {
        canvas.fill(cells, color);
        for (const Cell cell : cells) canvas.label(cell, sign);
    };
    mark(moves.winning, "#8fd18a", "+");
    mark(position.empty_cells() - moves.winning - moves.unknown, "#f3c1ba", "&#8722;");
    mark(moves.unknown, "#dddddd", "?");
    return canvas.svg();
}

Position after_first_move(const Strategy& strategy) {
    const Goal& goal = strategy.goal;
    return strategy.root.cell ? goal.position.with(goal.winner, *strategy.root.cell) : goal.position;
}

}  // namespace ziggurat
