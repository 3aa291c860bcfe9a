#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/knowledge/position_key.h"
#include "engine/support/shared_table.h"

ZIGGURAT_KERNEL_BEGIN

// Estimates of the work needed to prove that the mover wins, and that the mover loses.
struct ProofNumbers {
    static constexpr std::uint32_t kInfinite = 2'000'000'000;

    std::uint32_t win = 1;
    std::uint32_t loss = 1;

    static ProofNumbers settled(bool won) {
        return won ? ProofNumbers{0, kInfinite} : ProofNumbers{kInfinite, 0};
    }
};

// What the solver knows about one filled-in position.
struct ProofEntry {
    static constexpr int kRanked = 20;

    PositionKey key;
    // Once solved, the proof set: the winner still wins if the loser gets every other empty cell.
    // Until then, the union of the proof sets that refute moves.
    Cells proof;
    Cells unrefuted;   // The cells common to those proof sets. Any other move loses.
    Cells candidates;  // The unrefuted moves that are not inferior.
    Stones captured;   // By connections. If there are any, the position is searched with them filled in.
    ProofNumbers numbers;
    std::uint32_t work = 0;    // Nodes spent here and below.
    std::optional<Cell> move;  // The winning move. A mover who wins without one wins with any.
    bool expanded = false;     // If not, an open position has only its numbers and work.
    std::uint8_t ranked_count = 0;
    std::array<Cell, kRanked> ranked{};  // The most promising candidates, so a revisit needs no H-search.

    bool won() const { return numbers.win == 0; }
    bool lost() const { return numbers.loss == 0; }
    bool solved() const { return won() || lost(); }
    Color winner() const { return won() ? key.mover : opponent(key.mover); }

    std::uint32_t worth() const { return work; }
    bool supersedes(const ProofEntry& old) const { return !old.solved(); }
};

using ProofTable = SharedTable<ProofEntry>;

ZIGGURAT_KERNEL_END
