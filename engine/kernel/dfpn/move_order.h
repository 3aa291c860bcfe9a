#pragma once

#include <array>
#include <optional>

#include "engine/kernel/dfpn/proof_table.h"

// The solver's guesses: which moves to try first, and how much work each will be. None affects a result.
ZIGGURAT_KERNEL_BEGIN

// An opinion of a node. Work is the logarithm of a count of nodes.
struct Outlook {
    std::array<float, kMaxCells> policy_logits;  // Of the node's candidates.
    float value_logit;
    float win_work;
    float loss_work;
    Cells idle{};
};

MoveOrder order_of(const Outlook& outlook, const Cells& moves);

// For a reply that leaves one move, without asking the guide again.
MoveOrder forced_order(const MoveOrder& before, Cell move);

// Puts the moves that have had the most work first. `works` goes with `move_order.cells`.
void sort_by_work(MoveOrder& move_order, const std::array<std::uint64_t, MoveOrder::kMoves>& works);

float value_logit_of(const MoveOrder& move_order);

// The first of `moves` in the order, or any if it has none of them.
std::optional<Cell> best_of(const MoveOrder& move_order, const Cells& moves);

// How many of that many unrefuted moves are searched side by side.
int window_size(int candidates);

// The numbers of a child not yet expanded.
ProofNumbers unseen_child(const MoveOrder& move_order, Cell move);

// What a child's number is multiplied by when one is chosen, since the policy knows what its numbers do not.
double surcharge(const MoveOrder& move_order, Cell move);

// What those candidates, which are outside the window, add to the work of proving a loss.
std::uint64_t waiting_cost(const MoveOrder& move_order, const Cells& waiting);

ZIGGURAT_KERNEL_END
