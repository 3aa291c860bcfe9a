#include "engine/kernel/connections/cut_groups.h"

#include <algorithm>

#include "engine/kernel/inferior/rings.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// The stones that the player still needs. A stone whose cell would be dead without it can go.
Cells needed_stones(const Grid& grid, Color player, const Cells& stones, const Cells& open) {
    const Cells passable = stones | open;
    for (Cells needed = stones & grid.flood(grid.along_edge(player, 0), passable);;) {
        Stones worst;
        worst[player] = needed;
        worst[opponent(player)] = grid.all() - needed - open;
        const Rings rings(grid, worst);
        Cells spare = rings.dead_among(needed, Color::Black) | rings.dead_among(needed, Color::White);
        if (spare.empty()) return needed;
        // Stones that do not touch leave each other's rings as they were.
        while (spare.any()) {
            const Cell cell = spare.front();
            needed.erase(cell);
            spare -= grid.neighbours(cell).with(cell);
        }
    }
}

// Like Grid::flood, but with no step from one liberty of a group to another: the group joins those anyway.
Cells flood_around(const Grid& grid, const Cells& seeds, const Cells& within, const Cells& liberties) {
    for (Cells reached = seeds & within;;) {
        const Cells next =
            (reached | grid.grow(reached - liberties) | (grid.grow(reached) - liberties)) & within;
        if (next == reached) return reached;
        reached = next;
    }
}

// A group that every way across passes, or an edge, and what lies on either side of it.
struct Cut {
    LearnedVc::End group;
    std::array<Cells, 2> sides;
};

}  // namespace

void split_at_cut_groups(const Grid& grid, Color player, const Cells& stones, const Cells& open,
                         std::vector<LearnedVc>& pieces) {
    constexpr int kMaxCuts = 24;
    const Cells needed = needed_stones(grid, player, stones, open);
    const std::array edges{grid.along_edge(player, 0), grid.along_edge(player, 1)};
    const std::array edge_groups{grid.flood(edges[0], needed), grid.flood(edges[1], needed)};
    if (edge_groups[0].intersects(edges[1])) return;

    const Cells passable = needed | open;
    std::array<Cut, kMaxCuts> cuts;
    int count = 0;
    cuts[count++] = {{edge_groups[0], 0}, {Cells(), passable - edge_groups[0]}};
    for (Cells rest = needed - edge_groups[0] - edge_groups[1]; rest.any() && count + 1 < kMaxCuts;) {
        const Cells group = grid.flood(Cells::of(rest.front()), rest);
        rest -= group;
        const Cells liberties = grid.grow(group) & open;
        const Cells before = flood_around(grid, edges[0], passable - group, liberties);
        if (before.intersects(edges[1])) continue;
        cuts[count++] = {{group}, {before, flood_around(grid, edges[1], passable - group, liberties)}};
    }
    std::stable_sort(cuts.begin() + 1, cuts.begin() + count,
                     [](const Cut& a, const Cut& b) { return a.sides[0].size() < b.sides[0].size(); });
    cuts[count++] = {{edge_groups[1], 1}, {passable - edge_groups[1], Cells()}};

    for (int i = 1; i < count; ++i) {
        const Cells piece = cuts[i - 1].sides[1] & cuts[i].sides[0];
        LearnedVc link{{cuts[i - 1].group, cuts[i].group}, piece & needed, piece & open};
        for (LearnedVc::End& end : link.ends) {
            end.stones &= grid.grow(link.carrier);
            link.stones |= end.stones;
        }
        pieces.push_back(link);
    }
}

ZIGGURAT_KERNEL_END
