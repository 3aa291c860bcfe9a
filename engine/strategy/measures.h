#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/strategy/strategy.h"

// The sizes of a strategy that the checker has accepted.
namespace ziggurat {

// Counts that can pass 10^308.
using Count = long double;

struct Measures {
    std::size_t parts = 0;
    // Three counts of the winner's moves:
    std::size_t stored = 0;  // With each shared part stored once.
    Count unshared = 0;      // In the expression written out.
    Count proof_tree = 0;    // In the tree that answers each intrusion, in each order, apart.
    Count choices = 0;       // The ways of choosing a branch at each OR. Two may give the same cell set.
};

Measures measure(const Strategy& strategy);

std::size_t stored_moves(const Strategy& strategy);

// The distinct cell sets, the smallest first, unless there are more than `most` choices.
std::optional<std::vector<CellSet>> cell_sets(const Strategy& strategy, std::size_t most);

}  // namespace ziggurat
