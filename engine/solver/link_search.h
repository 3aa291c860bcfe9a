#pragma once

#include "engine/kernel/link_request.h"
#include "engine/kernel/results.h"
#include "engine/knowledge/line.h"
#include "engine/support/budget.h"

ZIGGURAT_KERNEL_BEGIN

// Exact depth-first search of a link game, with proof sets. A mover who wins without a move wins after a
// pass.
//
// Most of what the solver knows holds only between the edges, so this uses what is local: dead cells,
// captured pairs and the linker's H-search. The blocker's H-search runs on the board with the tethers.
Solution search_link(Line& line, const LinkRequest& request, Budget& budget);

ZIGGURAT_KERNEL_END
