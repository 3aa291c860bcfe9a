#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "engine/base/shared_table.h"
#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// For the player to move, in thousandths of the evaluation. A decided position lies beyond every
// evaluation, by less the more moves it takes to reach.
using Score = int;
inline constexpr Score kWon = 30'000;
inline constexpr Score kDecided = 25'000;
inline constexpr Score kUnbounded = 32'000;
inline constexpr double kScorePerValue = 1000;

constexpr bool decided(Score score) { return score > kDecided || score < -kDecided; }

// Depth is counted in eighths. A whole ply pays for a move that has an even chance of being best.
inline constexpr int kPly = 8;

// What alpha-beta knows about one filled-in position.
struct SearchEntry {
    static constexpr int kMaxMoves = 24;
    enum class Bound : std::uint8_t { Exact, Lower, Upper };
    struct Move {
        Cell cell;
        std::uint8_t policy_cost;  // -log2 of the move's chance in the policy, as a depth.
    };

    PositionKey key;
    Score static_value = 0;  // Without search.
    Score score = 0;
    std::int16_t depth = 0;
    std::uint16_t age = 0;
    Bound bound = Bound::Exact;
    bool with_vcs = false;                // Whether H-search has narrowed the moves.
    std::uint8_t move_count = 0;          // Zero in a decided position.
    std::array<Move, kMaxMoves> moves{};  // The most promising first, but with the best so far in front.

    bool bounds(Score alpha, Score beta) const {
        return bound == Bound::Exact || (bound == Bound::Lower ? score >= beta : score <= alpha);
    }

    int worth() const { return age * 1024 + depth; }
    bool supersedes(const SearchEntry& old) const {
        return with_vcs != old.with_vcs ? with_vcs : depth >= old.depth || age != old.age;
    }
};

// What the threads of a search share.
struct SearchTable {
    static constexpr std::size_t kBusySlots = 4096;

    explicit SearchTable(std::size_t bytes) : entries(bytes) {}

    SharedTable<SearchEntry> entries;
    std::uint16_t age = 0;
    // The hashes of the moves being searched. Other threads leave those moves until last: ABDADA.
    std::array<std::atomic<std::uint64_t>, kBusySlots> busy{};
};

ZIGGURAT_KERNEL_END
