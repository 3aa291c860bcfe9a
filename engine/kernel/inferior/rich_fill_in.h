#pragma once

#include "engine/kernel/cells/grid.h"
#include "engine/types/rules.h"

ZIGGURAT_KERNEL_BEGIN

struct Filling {
    // The cells that each player's fill-in needed to be empty: those it captured, and some that may be empty
    // still. A proof of that player's win must keep them from the loser.
    Stones carriers;
    Cells inferior;  // The cells filled that were neither dead nor captured.
};

// fill_in() and fill_in_for(), followed by the dearer rules that are switched on. The same promises hold.
Filling fill_in_richly(const Grid& grid, const Rules& rules, Stones& stones, RuleCounts& counts);
Cells fill_in_richly_for(const Grid& grid, const Rules& rules, Stones& stones, Color color);

ZIGGURAT_KERNEL_END
