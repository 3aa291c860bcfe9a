#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "engine/base/shared_table.h"
#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// The proof number estimates the work needed to prove that the mover wins, and the disproof number that the
// mover loses (Allis, van der Meulen and van den Herik, 1994).
struct ProofNumbers {
    static constexpr std::uint64_t kInfinite = std::uint64_t{1}
                                               << 52;  // Which leaves room for sums and multiples.
    static constexpr std::uint64_t kPerNode = 16;

    std::uint64_t proof = 1;
    std::uint64_t disproof = 1;

    static ProofNumbers settled(bool won) {
        return won ? ProofNumbers{0, kInfinite} : ProofNumbers{kInfinite, 0};
    }

    // Transpositions inflate sums, which must never pass for a proof.
    static std::uint64_t finite(std::uint64_t number) { return std::min(number, kInfinite - 1); }

    ProofNumbers for_opponent() const { return {disproof, proof}; }
};

// A node's most promising moves, and what it should take to solve, kept so that a revisit needs neither
// H-search nor a network. Numbers are natural logarithms, in eighths.
struct MoveOrder {
    static constexpr int kMoves = 20;

    std::array<Cell, kMoves> cells{};
    std::array<std::uint8_t, kMoves> policy_costs{};  // Of one over the chance that the move is best.
    std::uint8_t count = 0;
    std::int8_t value_logit = 0;  // Of the odds that the mover wins.
    std::uint8_t win_work = 0;    // Of the nodes that a win would take,
    std::uint8_t loss_work = 0;   // and a loss.
    Cells idle{};                 // The empty cells that the likely winner will probably not need.
};

// What the solver knows about one filled-in position.
struct ProofEntry {
    PositionKey key;
    // Once solved, the proof set: the winner still wins if the loser gets every other empty cell.
    // Until then, the union of the proof sets that refute moves.
    Cells proof{};
    Cells unrefuted{};   // The cells common to those proof sets. Any other move loses.
    Cells candidates{};  // The unrefuted moves that are not inferior.
    Stones captured{};   // If there are any, the position is searched with them filled in.
    Cells part{};        // Of a decomposition, solved first. `part_owner` must connect across it.
    Color part_owner{};
    ProofNumbers numbers{};
    std::uint64_t work = 0;       // Nodes spent here and below.
    std::optional<Cell> move{};   // The winning move. In a win that names none, any move wins.
    bool expanded = false;        // If not, an open position has only its numbers and work.
    std::optional<Color> only{};  // The player for whom alone H-search has been run.
    bool probed = false;          // Whether a probe theorem has been tried.
    MoveOrder move_order{};

    bool won() const { return numbers.proof == 0; }
    bool lost() const { return numbers.disproof == 0; }
    bool solved() const { return won() || lost(); }
    Color winner() const { return won() ? key.mover : opponent(key.mover); }

    // How far the search of this position has got. Two threads may hold it at different stages.
    int progress() const {
        return solved()               ? 3 * kMaxCells
               : !expanded            ? -1
               : captured != Stones{} ? 2 * kMaxCells + 2
                                      : 2 * (kMaxCells - candidates.size()) + static_cast<int>(part.empty());
    }

    std::uint64_t worth() const { return work; }
    bool supersedes(const ProofEntry& old) const { return !old.solved() && progress() >= old.progress(); }
};

using ProofTable = SharedTable<ProofEntry>;

ZIGGURAT_KERNEL_END
