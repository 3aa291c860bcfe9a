#pragma once

#include <vector>

#include "engine/kernel/connections/learned_vcs.h"

ZIGGURAT_KERNEL_BEGIN

// Gives the opponent all but `player`'s `stones` and the empty cells `open`, and cuts what is left at each
// group that every way across must pass. The player needs all the pieces, and they share no cell. So if the
// player wins within `open` moving second, each piece holds by itself, as a full.
void split_at_cut_groups(const Grid& grid, Color player, const Cells& stones, const Cells& open,
                         std::vector<LearnedVc>& pieces);

ZIGGURAT_KERNEL_END
