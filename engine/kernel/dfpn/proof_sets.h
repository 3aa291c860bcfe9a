#pragma once

#include "engine/kernel/cells/grid.h"
#include "engine/types/rules.h"

ZIGGURAT_KERNEL_BEGIN

// Turns the proof set of a filled-in position into one for the position before fill-in, by adding those
// of the carriers of the winner's fill-in, `captured`, that the proof may rely on.
Cells proof_before_fill_in(const Grid& grid, const Stones& filled, Color winner, const Cells& proof,
                           const Cells& captured);

// Gives the loser all cells outside `proof`, and removes from it those that are then dead or the loser's.
Cells shrink_proof(const Grid& grid, const Rules& rules, const Stones& stones, Color winner,
                   const Cells& proof);

ZIGGURAT_KERNEL_END
