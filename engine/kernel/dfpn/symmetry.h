#pragma once

#include <vector>

#include "engine/kernel/dfpn/proof_table.h"

ZIGGURAT_KERNEL_BEGIN

Cells half_turn(const Geometry& board, const Cells& cells);

bool same_after_half_turn(const Geometry& board, const Stones& stones);

// Whether the board is square and stays the same when transposed with the colours exchanged. The player to
// move then wins: a strategy for the other could be stolen, since an extra stone never hurts.
bool same_for_both_players(const Geometry& board, const Stones& stones);

// The solved entries for a position's images under the board's symmetries.
std::vector<ProofEntry> images_of(const Geometry& board, const ProofEntry& solved);

ZIGGURAT_KERNEL_END
