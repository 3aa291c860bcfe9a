#include "engine/strategy/checker/groups.h"

#include <algorithm>

namespace ziggurat {

Adjacency adjacency_of(const Geometry& geometry) {
    Adjacency adjacency;
    for (const Cell cell : geometry.cells()) adjacency.push_back(geometry.neighbours(cell));
    return adjacency;
}

Groups::Groups(const Goal& goal, const Adjacency& adjacency) {
    const auto ends_at = [&](const Endpoint& end) {
        return (end == goal.from ? kFrom : 0) | (end == goal.to ? kTo : 0);
    };
    for (const int side : {0, 1}) {
        const Edge edge = edge_of(goal.winner, side);
        list.push_back({goal.position.geometry().cells_along(edge), ends_at(edge)});
    }
    for (const Cell stone : goal.position.stones(goal.winner)) {
        join({adjacency[index(stone)], ends_at(stone)},
             [&](const Group& group) { return group.touching.contains(stone); });
    }
}

Groups::Groups(const Subgoal& subgoal) {
    for (const CellSet& touching : subgoal) list.push_back({touching});
    list[0].ends = kFrom;
    list[1].ends = kTo;
}

template <class Belongs>
void Groups::join(Group joined, Belongs belongs) {
    std::size_t kept = 0;
    for (const Group& group : list) {
        if (belongs(group)) {
            joined = {joined.touching | group.touching, joined.ends | group.ends};
        } else {
            list[kept++] = group;
        }
    }
    list.resize(kept);
    list.push_back(joined);
}

Groups::Group Groups::after(Cell cell, const Adjacency& adjacency) const {
    Group joined{adjacency[index(cell)]};
    for (const Group& group : list) {
        if (group.touching.contains(cell))
            joined = {joined.touching | group.touching, joined.ends | group.ends};
    }
    return joined;
}

// Only what is so after every one of the cells counts.
void Groups::take_one_of(const CellSet& cells, const Adjacency& adjacency) {
    CellSet touching = after(cells.front(), adjacency).touching;
    for (const Cell cell : cells.without(cells.front())) touching &= after(cell, adjacency).touching;
    join({touching}, [&](const Group& group) { return cells.subset_of(group.touching); });
}

bool Groups::provide(const Subgoal& subgoal) const {
    return std::ranges::all_of(subgoal, [&](const CellSet& needed) {
        return std::ranges::any_of(list,
                                   [&](const Group& group) { return needed.subset_of(group.touching); });
    });
}

// Any group that touches all the cells of an end can stand for it.
void Groups::meet(const Subgoal& subgoal) {
    if (!provide(subgoal)) return;
    join({}, [&](const Group& group) {
        return subgoal[0].subset_of(group.touching) || subgoal[1].subset_of(group.touching);
    });
}

void Groups::follow(const And& node, const std::vector<Or>& parts, const Adjacency& adjacency) {
    if (node.cell) take_one_of(CellSet::of(*node.cell), adjacency);
    for (const int number : node.parts) {
        const Or& part = parts[number];
        if (part.subgoal.empty()) {
            CellSet cells;
            for (const And& branch : part.branches) cells.insert(*branch.cell);
            take_one_of(cells, adjacency);
        } else {
            meet(part.subgoal);
        }
    }
}

bool Groups::linked() const {
    return std::ranges::any_of(list, [](const Group& group) { return group.ends == (kFrom | kTo); });
}

}  // namespace ziggurat
