#include "engine/solver/extract/subgoals.h"

#include <algorithm>
#include <utility>

#include "engine/strategy/checker/checker.h"

namespace ziggurat {

bool fits(const Subgoal& subgoal, const Subgoal& groups) {
    const auto ends_at = [&](int from, int to) {
        return subgoal[0].subset_of(groups[from]) && subgoal[1].subset_of(groups[to]);
    };
    return (ends_at(0, 1) || ends_at(1, 0)) && Groups(groups).provide(subgoal);
}

Subgoal least_subgoal(Subgoal groups, std::span<const And> nodes, const CellSet& support,
                      const std::vector<Or>& parts, const Adjacency& adjacency) {
    const auto try_without = [&](CellSet& group, const CellSet& cells) {
        const CellSet before = std::exchange(group, group - cells);
        if (!std::ranges::all_of(nodes,
                                 [&](const And& node) { return meets(node, groups, parts, adjacency); })) {
            group = before;
        }
    };
    for (CellSet& group : groups) group &= support;
    for (std::size_t i = groups.size(); i-- > 0;) {
        if (i >= 2) try_without(groups[i], groups[i]);
        for (const Cell cell : groups[i]) try_without(groups[i], CellSet::of(cell));
        if (i >= 2 && groups[i].empty()) groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return groups;
}

And without_needless_parts(And node, const Subgoal& subgoal, const std::vector<Or>& parts,
                           const Adjacency& adjacency) {
    for (std::size_t i = node.parts.size(); i-- > 0;) {
        And fewer = node;
        fewer.parts.erase(fewer.parts.begin() + static_cast<std::ptrdiff_t>(i));
        if (meets(fewer, subgoal, parts, adjacency)) node = fewer;
    }
    return node;
}

}  // namespace ziggurat
