#pragma once

#include <array>
#include <vector>

#include "engine/kernel/grid.h"
#include "engine/kernel/results.h"

ZIGGURAT_KERNEL_BEGIN

// The moves among `mustplay` that are neither vulnerable nor dominated. If the mover has a winning move
// and every move outside `mustplay` loses, one of these wins. docs/inferior-cells.md has the proof.
// `reasons`, if given, is told why each of the others went.
Cells useful_moves(const Grid& grid, const Stones& stones, Color mover, const Cells& mustplay,
                   std::vector<InferiorMove>* reasons = nullptr);

// Adds to `proof` a killer for each vulnerable move among `moves`, unless it has one already.
void add_killers(const Grid& grid, const Stones& stones, Color mover, const Cells& moves, Cells& proof);

ZIGGURAT_KERNEL_END
