#include "engine/pictures/scenes.h"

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

}  // namespace ziggurat
