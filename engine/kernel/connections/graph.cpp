#include "engine/kernel/connections/graph.h"

ZIGGURAT_KERNEL_BEGIN

void Graph::build(const Grid& grid, const Stones& stones, Color color, const Cells& old_names) {
    empty_ = grid.empty(stones);
    groups_ = {};
    node_of_.fill(kNoNode);
    for (const Cell cell : empty_) {
        node_of_[index(cell)] = node_named(cell);
        adjacent_[index(cell)] = {grid.neighbours(cell) & empty_, 0};
    }

    Cells rest = stones[color];
    for (const int side : {0, 1}) {
        const Cells& along = grid.along_edge(color, side);
        const Cells members = grid.flood(along, rest);
        if (side == 0) joined_ = members.intersects(grid.along_edge(color, 1));
        node_of_[index(kEdgeNodes[side])] = kEdgeNodes[side];
        add_group(kEdgeNodes[side], members, (grid.grow(members) | along) & empty_);
        rest -= members;
    }
    while (rest.any()) {
        const Cell name = (rest.intersects(old_names) ? rest & old_names : rest).front();
        const Cells members = grid.flood(Cells::of(name), rest);
        groups_.insert(name);
        add_group(node_named(name), members, grid.grow(members) & empty_);
        rest -= members;
    }
}

void Graph::add_group(Node node, const Cells& members, const Cells& liberties) {
    for (const Cell cell : members) node_of_[index(cell)] = node;
    adjacent_[index(node)] = {liberties, 0};
    for (const Cell cell : liberties) adjacent_[index(cell)].insert(node);
}

ZIGGURAT_KERNEL_END
