#include "engine/kernel/inferior/neighbourhoods.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// The one cell whose removal leaves nothing of `cells`, if there is one.
Cells sole(const Cells& cells) { return cells.size() == 1 ? cells : Cells(); }

}  // namespace

Neighbourhoods::Neighbourhoods(const Grid& grid, const Stones& stones) : empty_(grid.empty(stones)) {
    for (const Cell cell : empty_) {
        const Cells near = (grid.neighbours(cell) & empty_).with(cell);
        for (const Color color : kColors) reach_[color][index(cell)] = near;
    }
    for (const Color color : kColors) {
        const auto join = [&](const Cells& liberties) {
            for (const Cell cell : liberties) reach_[color][index(cell)] |= liberties;
        };
        Cells rest = stones[color];
        for (const int side : {0, 1}) {
            const Cells members = grid.flood(grid.along_edge(color, side), stones[color]);
            beside_edge_[color][side] = (grid.grow(members) | grid.along_edge(color, side)) & empty_;
            join(beside_edge_[color][side]);
            rest -= members;
        }
        while (rest.any()) {
            const Cells members = grid.flood(Cells::of(rest.front()), rest);
            join(grid.grow(members) & empty_);
            rest -= members;
        }
    }
}

// Call two neighbours of the cell that are not neighbours of each other a gap. The graph's owner kills the
// cell with a stone that touches both ends of every gap, and the other player with one on an end of each.
Neighbourhoods::Killers Neighbourhoods::killers(Cell cell) const {
    Killers result;
    for (const Color color : kColors) {
        const std::array<Cells, kMaxCells>& reach = reach_[color];
        const std::array<Cells, 2>& edges = beside_edge_[color];
        if ((edges[0] & edges[1]).contains(cell)) continue;
        const Cells around = reach[index(cell)].without(cell);
        Cells bridging = empty_.without(cell);
        Cells blocking = bridging;
        Cells unjoined;  // To an edge that the cell touches.
        for (const Cells& edge : edges) {
            if (!edge.contains(cell) || around.subset_of(edge)) continue;
            unjoined = around - edge;
            bridging &= edge;
            blocking = sole(unjoined);
        }
        bool dead = unjoined.empty();
        for (const Cell end : unjoined) bridging &= reach[index(end)];
        for (const Cell end : around) {
            if ((bridging | blocking).empty() && !dead) break;
            const Cells far_ends = around - reach[index(end)];
            if (far_ends.empty()) continue;
            dead = false;
            bridging &= reach[index(end)];
            blocking &= sole(far_ends).with(end);
        }
        result.dead[color] = dead;
        result.of[color] |= bridging;
        result.of[opponent(color)] |= blocking;
    }
    return result;
}

ZIGGURAT_KERNEL_END
