#pragma once

#include <optional>

#include "engine/kernel/dfpn/proof_table.h"
#include "engine/kernel/inference/network_inference.h"
#include "engine/kernel/state/search_state.h"

// The solver's guesses: which moves to try first, and how much work each will be. None affects a result.
ZIGGURAT_KERNEL_BEGIN

// For the state's position, whose connections must have been found.
MoveOrder rank_by_current(SearchState& state, const Cells& moves);

// A better ranking of the node's candidates, with the network's opinion added. That costs about as much as
// a node, so it is kept for those that turn out to be hard.
MoveOrder rank_again(NetworkInference& inference, const ProofEntry& node);

// The first of `moves` in the order, or any if it has none of them.
std::optional<Cell> best_of(const MoveOrder& move_order, const Cells& moves);

// How many of that many unrefuted moves are searched side by side.
int window_size(int candidates);

// The numbers of a child not yet expanded, which is to take that place in the window.
ProofNumbers unseen_child(const MoveOrder& move_order, Cell move, int place);

// What each candidate outside the window adds to the work of proving a loss.
std::uint32_t waiting_cost(const MoveOrder& move_order);

ZIGGURAT_KERNEL_END
