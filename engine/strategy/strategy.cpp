#include "engine/strategy/strategy.h"

#include <algorithm>

namespace ziggurat {

bool Or::bare() const {
    return std::ranges::all_of(branches, [](const And& branch) { return branch.parts.empty(); });
}

CellSet support_of(const And& node, const std::vector<CellSet>& part_supports) {
    CellSet support = node.cell ? CellSet::of(*node.cell) : CellSet();
    for (const int part : node.parts) support |= part_supports[part];
    return support;
}

std::vector<CellSet> part_supports(const Strategy& strategy) {
    std::vector<CellSet> supports;
    supports.reserve(strategy.parts.size());
    for (const Or& part : strategy.parts) {
        CellSet support;
        for (const And& branch : part.branches) support |= support_of(branch, supports);
        supports.push_back(support);
    }
    return supports;
}

CellSet support_of(const Strategy& strategy) { return support_of(strategy.root, part_supports(strategy)); }

Strategy trimmed(Strategy strategy) {
    std::vector<Or>& parts = strategy.parts;
    std::vector<bool> reached(parts.size());
    for (const int part : strategy.root.parts) reached[part] = true;
    for (std::size_t i = parts.size(); i-- > 0;) {
        if (!reached[i]) continue;
        for (const And& branch : parts[i].branches) {
            for (const int part : branch.parts) reached[part] = true;
        }
    }

    std::vector<int> new_index(parts.size());
    const auto renumber = [&](And& node) {
        for (int& part : node.parts) part = new_index[part];
    };
    int kept = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!reached[i]) continue;
        std::ranges::for_each(parts[i].branches, renumber);
        new_index[i] = kept;
        std::swap(parts[kept++], parts[i]);
    }
    parts.resize(kept);
    renumber(strategy.root);
    return strategy;
}

Strategy moved(Strategy strategy, const std::function<Cell(Cell)>& image) {
    if (strategy.root.cell) strategy.root.cell = image(*strategy.root.cell);
    for (Or& part : strategy.parts) {
        for (And& branch : part.branches) branch.cell = image(*branch.cell);
        for (CellSet& group : part.subgoal) {
            CellSet images;
            for (const Cell cell : group) images.insert(image(cell));
            group = images;
        }
    }
    return strategy;
}

}  // namespace ziggurat
