#pragma once

#include <optional>

#include "engine/inference/predictor.h"
#include "engine/knowledge/line.h"
#include "engine/solver/proof_table.h"

// The solver's guesses: which moves to try first, and how much work each will be. None affects a result.
ZIGGURAT_KERNEL_BEGIN

// For the line's position, whose connections must have been found.
Ranking rank_by_current(Line& line, const Cells& moves);

// A better ranking of the node's candidates, with the network's opinion added. That costs about as much as
// a node, so it is kept for those that turn out to be hard.
Ranking rank_again(Predictor& predictor, const ProofEntry& node);

// The first of `moves` in the ranking, or any if it has none of them.
std::optional<Cell> best_of(const Ranking& ranking, const Cells& moves);

// How many of that many unrefuted moves are searched side by side.
int window_size(int candidates);

// The numbers of a child not yet expanded, which is to take that place in the window.
ProofNumbers unseen_child(const Ranking& ranking, Cell move, int place);

// What each candidate outside the window adds to the work of proving a loss.
std::uint32_t waiting_cost(const Ranking& ranking);

ZIGGURAT_KERNEL_END
