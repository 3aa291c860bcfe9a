#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "engine/kernel/grid.h"

ZIGGURAT_KERNEL_BEGIN

// Solves, and remembers, the small regions that lie between two of Black's groups and two of White's. All
// that matters of such a region is whether it links Black's pair.
class FourSidedRegions {
  public:
    FourSidedRegions() : known_(kSlots) {}

    struct Finding {
        Stones captured;  // The regions that one player takes even moving second.
        Cells needless;   // Moves in a region that goes to whoever starts, beside the one that takes it.
    };

    // Each needless move is dominated by one of `moves` that is not needless.
    Finding examine(const Grid& grid, const Stones& stones, Color mover, const Cells& moves);

  private:
    static constexpr std::size_t kSlots = 1 << 10;

    struct Region {
        Cells cells;
        Cells islands{};  // Black's stones that touch nothing else.
        std::array<Cells, 2> shores{};

        bool operator==(const Region&) const = default;
    };
    struct Outcome {
        bool solved = false;
        ByColor<std::optional<Cell>> first_moves;  // With which each player takes the region, if any does.
    };
    struct Slot {
        Region region;
        Outcome outcome;
    };
    class Search;

    const Outcome& outcome_of(const Grid& grid, const Region& region);

    std::vector<Slot> known_;  // By hash.
};

ZIGGURAT_KERNEL_END
