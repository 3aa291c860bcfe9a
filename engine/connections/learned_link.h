#pragma once

#include <array>
#include <cstdint>

#include "engine/kernel/grid.h"

ZIGGURAT_KERNEL_BEGIN

// A full connection that a search has proved, with all that it needs of the board. It holds wherever the
// player owns the stones, each end's stones are joined, and the opponent has nothing on the carrier.
struct LearnedLink {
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

ZIGGURAT_KERNEL_END
