#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/base/pages.h"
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
    std::uint32_t worth = 0;  // The nodes that its proof took, halved as it ages.
};

// One player's learned connections, which H-search takes as templates. When its memory is full, the half that
// is worth least goes.
class LearnedVcCache {
  public:
    explicit LearnedVcCache(std::size_t bytes);

    void clear();

    // False if the connection is there already.
    bool add(const LearnedVc& link);

    // How many have ever been added.
    std::uint64_t count() const { return count_; }

    // Gives `search` those connections that hold in its position, or would with one more stone, of the ones
    // added since count() was `first`.
    void seed(HSearch& search, Color color, std::uint64_t first);

  private:
    // Sieves are stacked. Each passes those links of the sieve before it that avoid one more of the
    // opponent's stones, which stops about a third. Positions searched in a row share all but the last few
    // sieves, so a position costs little more than the links that fit it.
    struct Sieve {
        Cell stone{};
        std::vector<std::uint32_t> passed;  // Places in links_, in order.
        std::size_t tried = 0;              // Of those that the sieve before has passed.
    };

    const std::vector<std::uint32_t>& sift(const Cells& blocked);
    void refill(int number);
    bool is_new(const LearnedVc& link);
    void keep(const LearnedVc& link);
    void drop_half();

    std::size_t capacity_;
    std::vector<LearnedVc> links_;
    std::vector<Cells> stones_;  // Each link's, packed so that a scan stays in the cache.
    // By cell, a bit for each link: whether it has the cell among its stones or in its carrier.
    std::array<std::vector<std::uint64_t>, kMaxCells> users_;
    std::vector<std::uint32_t> fitting_;       // Scratch.
    std::array<Sieve, kMaxCells + 1> sieves_;  // The first passes all.
    int sieves_used_ = 1;
    Pages hashes_;  // Of the links, each plus the generation.
    std::uint64_t generation_ = 0;
    std::uint64_t count_ = 0;
    bool in_use_ = false;  // Since half was last dropped. Links do not age while a database is read.
};

ZIGGURAT_KERNEL_END
