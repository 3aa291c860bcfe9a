#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/connections/hsearch.h"
#include "engine/connections/learned_link.h"

ZIGGURAT_KERNEL_BEGIN

// One player's most recently learned links, which H-search takes as templates.
class LinkShelf {
  public:
    LinkShelf() : blocks_(kBlocks), seen_(kSeenSlots) {}

    void clear();

    // False if the link is there already.
    bool add(const LearnedLink& link);

    // How many have ever been added.
    std::uint64_t count() const { return count_; }

    // Gives `search` those links that hold in its position, or would with one more stone, of the ones
    // added since count() was `first`. Returns whether any was new to it.
    bool seed(HSearch& search, Color color, std::uint64_t first = 0) const;

  private:
    static constexpr int kBlockSize = 32;
    static constexpr int kBlocks = 64;
    static constexpr int kSeenSlots = 1 << 13;

    struct Block {
        CarrierList<kBlockSize> cells;  // Each link's stones and carrier together.
        std::array<Cells, kBlockSize> stones;
        std::array<LearnedLink, kBlockSize> links;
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
