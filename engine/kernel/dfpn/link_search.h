#pragma once

#include "engine/base/budget.h"
#include "engine/board/link_game.h"
#include "engine/kernel/kernel.h"
#include "engine/kernel/state/search_state.h"
#include "engine/types/results.h"

ZIGGURAT_KERNEL_BEGIN

// Exact depth-first search of a link game, with proof sets. A mover who wins without a move wins after a
// pass.
//
// Most of what the solver knows holds only between the edges, so this uses what is local: dead cells,
// captured pairs and the linker's H-search. The blocker's H-search runs on the board with the tethers.
Solution search_link(SearchState& state, const LinkRequest& request, Budget& budget);

ZIGGURAT_KERNEL_END
