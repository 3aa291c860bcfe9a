#include "render/diagrams.h"

#include "render/answers.h"

namespace ziggurat {

std::string scenes_svg(const Strategy& strategy, const std::string& title, const PartsPainter& paint) {
    constexpr const char* kMoveMark = "#ffb400";
    std::vector<Canvas> scenes;
    const auto add = [&](Position position, const And& node, const CellSet& intrusions) {
        if (node.cell) position.place(strategy.goal.winner, *node.cell);
        Canvas& canvas = scenes.emplace_back(position);
        for (const Cell cell : intrusions) canvas.label(cell, "&#215;");
        paint(canvas, position, node);
        if (node.cell) canvas.dot(center(position.geometry(), *node.cell), kMoveMark);
        return position;
    };
    const Position start = add(strategy.goal.position, strategy.root, {});
    const std::vector<int>& parts = strategy.root.parts;
    if (parts.size() == 1 && !strategy.parts[parts[0]].bare()) {
        const std::vector<CellSet> supports = part_supports(strategy);
        CellSet unanswered = supports[parts[0]];
        for (const And& branch : strategy.parts[parts[0]].branches) {
            add(start, branch, unanswered - support_of(branch, supports));
            unanswered &= support_of(branch, supports);
        }
    }
    return svg(scenes, title);
}

std::string board_svg(const Position& position) { return svg({Canvas(position)}, "A Hex position"); }

std::string regions_svg(const Strategy& strategy) {
    const std::vector<CellSet> supports = part_supports(strategy);
    return scenes_svg(strategy, "The parts of a strategy",
                      [&](Canvas& canvas, const Position&, const And& node) {
                          for (std::size_t i = 0; i < node.parts.size(); ++i) {
                              canvas.fill(supports[node.parts[i]], tint(i));
                              for (const Cell cell : supports[node.parts[i]])
                                  canvas.label(cell, std::to_string(i + 1));
                          }
                      });
}

std::string move_map_svg(const Position& position, const WinningMoves& moves) {
    Canvas canvas(position);
    const auto mark = [&](const CellSet& cells, const char* color, const char* sign) {
        canvas.fill(cells, color);
        for (const Cell cell : cells) canvas.label(cell, sign);
    };
    mark(moves.winning, "#8fd18a", "+");
    mark(position.empty_cells() - moves.winning - moves.unknown, "#f3c1ba", "&#8722;");
    mark(moves.unknown, "#dddddd", "?");
    return svg({canvas}, "The moves that win (+) and lose (-)");
}

std::string swap_map_svg(const Geometry& geometry, std::span<const Opening> openings) {
    Canvas canvas{Position(geometry)};
    for (const Opening& opening : openings) {
        canvas.fill({opening.cell}, opening.swap ? "#8fd18a" : "#f3c1ba");
        canvas.label(opening.cell, std::string(1, opening_mark(opening)));
    }
    return svg({canvas},
               "First moves to swap, in green. Capitals are proved, signs are established, and small letters "
               "are estimates");
}

}  // namespace ziggurat
