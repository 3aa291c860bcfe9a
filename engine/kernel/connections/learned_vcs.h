#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/kernel/cells/grid.h"
#include "engine/kernel/connections/hsearch.h"

ZIGGURAT_KERNEL_BEGIN

// A full connection that a search has proved, with all that it needs of the board. It holds wherever the
// player owns the stones, each end's stones are joined, and the opponent has nothing on the carrier.
struct LearnedVc {
    // The stones of a group that touch the carrier. An edge counts as a group, and may have none.
    struct End {
        static constexpr std::int8_t kNoEdge = -1;
        Cells stones;
        std::int8_t side = kNoEdge;
    };

    std::array<End, 2> ends;
    Cells stones;  // Those of the ends, and those between them.
    Cells carrier;
};

// One player's most recently learned connections, which H-search takes as templates.
class LearnedVcCache {
  public:
    LearnedVcCache() : blocks_(kBlocks), seen_(kSeenSlots) {}

    void clear();

    // False if the connection is there already.
    bool add(const LearnedVc& link);

    // How many have ever been added.
    std::uint64_t count() const { return count_; }

    // Gives `search` those connections that hold in its position, or would with one more stone, of the ones
    // added since count() was `first`. Returns whether any was new to it.
    bool seed(HSearch& search, Color color, std::uint64_t first = 0) const;

  private:
    static constexpr int kBlockSize = 32;
    static constexpr int kBlocks = 64;
    static constexpr int kSeenSlots = 1 << 13;

    struct Block {
        CarrierList<kBlockSize> cells;  // Each connection's stones and carrier together.
        std::array<Cells, kBlockSize> stones;
        std::array<LearnedVc, kBlockSize> links;
    };
    struct Seen {
        std::uint64_t hash = 0;
        std::uint64_t count = 0;
    };

    std::vector<Block> blocks_;  // A ring.
    std::vector<Seen> seen_;     // By hash.
    std::uint64_t count_ = 0;
};

ZIGGURAT_KERNEL_END
