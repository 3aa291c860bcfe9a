#pragma once

#include <vector>

#include "engine/kernel/cells/grid.h"
#include "engine/types/results.h"
#include "engine/types/rules.h"

ZIGGURAT_KERNEL_BEGIN

// The moves among `mustplay` that are not vulnerable, reversible or dominated. If the mover has a winning
// move and every move outside `mustplay` loses, one of these wins. docs/inferior-cells.md has the proof.
// `reasons`, if given, is told why each of the others went.
Cells useful_moves(const Grid& grid, const Rules& rules, const Stones& stones, Color mover,
                   const Cells& mustplay, RuleCounts& counts, std::vector<InferiorMove>* reasons = nullptr);

// Completes the proof set of a lost position. `proof` refutes every move but `moves`, which useful_moves()
// pruned by the same `rules`. Adds the cells that keep those inferior when the mover has all the rest.
void add_killers(const Grid& grid, const Rules& rules, const Stones& stones, Color mover, const Cells& moves,
                 Cells& proof);

ZIGGURAT_KERNEL_END
