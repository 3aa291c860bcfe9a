#include "engine/kernel/inferior/fill_in.h"

#include "engine/kernel/inferior/regions.h"
#include "engine/kernel/inferior/rings.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// Dead cells stay dead, so they can be filled together. Each takes the colour that surrounds it.
bool fill_dead(const Rings& rings, Stones& stones) {
    const Cells black = rings.dead(Color::Black);
    const Cells white = rings.dead(Color::White) - black;
    stones[Color::Black] |= black;
    stones[Color::White] |= white;
    return (black | white).any();
}

// One player's pairs can be filled together too: if two overlap, filling one leaves the other's last
// cell dead. Pairs of different players could conflict.
Cells fill_captured(const Rings& rings, Stones& stones, Color color) {
    const Cells cells = rings.captured(color);
    stones[color] |= cells;
    return cells;
}

bool fill_dead_regions(const Grid& grid, Stones& stones) {
    for (const Color color : kColors) {
        const Cells dead = Regions(grid, stones, color).dead();
        stones[color] |= dead;
        if (dead.any()) return true;
    }
    return false;
}

}  // namespace

Stones fill_in(const Grid& grid, Stones& stones) {
    Stones captured;
    for (bool changed = true; changed;) {
        const Rings rings(grid, stones);
        changed = fill_dead(rings, stones);
        for (const Color color : kColors) {
            if (changed) break;
            const Cells cells = fill_captured(rings, stones, color);
            captured[color] |= cells;
            changed = cells.any();
        }
        changed = changed || fill_dead_regions(grid, stones);
    }
    return captured;
}

Cells fill_in_for(const Grid& grid, Stones& stones, Color color) {
    const Cells empty = grid.empty(stones);
    for (bool changed = true; changed;) {
        const Rings rings(grid, stones);
        changed = fill_dead(rings, stones) || fill_captured(rings, stones, color).any();
    }
    return empty - grid.empty(stones);
}

ZIGGURAT_KERNEL_END
