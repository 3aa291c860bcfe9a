#include "engine/kernel/dfpn/proof_sets.h"

#include "engine/kernel/inferior/rich_fill_in.h"

ZIGGURAT_KERNEL_BEGIN

// With all of `captured` the set is right. Those cells that no path of the winner's can then use are dead.
Cells proof_before_fill_in(const Grid& grid, const Stones& filled, Color winner, const Cells& proof,
                           const Cells& captured) {
    if (captured.empty()) return proof;
    const Cells passable = filled[winner] | proof | captured;
    return proof | (captured & grid.flood(grid.along_edge(winner, 0), passable) &
                    grid.flood(grid.along_edge(winner, 1), passable));
}

Cells shrink_proof(const Grid& grid, const Rules& rules, const Stones& stones, Color winner,
                   const Cells& proof) {
    Stones worst = stones;
    worst[opponent(winner)] |= grid.empty(stones) - proof;
    return proof - fill_in_richly_for(grid, rules, worst, opponent(winner));
}

ZIGGURAT_KERNEL_END
