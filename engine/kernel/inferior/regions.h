#pragma once

#include <array>
#include <span>

#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// The empty cells, as one player sees them, divided into regions that meet only at that player's groups.
// Each edge, with the stones that touch it, counts as a group.
//
// Two neighbouring cells that touch the same group are joined through it anyway, so the step between
// them is left out. A region then matters only by which of the groups around it it links.
class Regions {
  public:
    Regions(const Grid& grid, const Stones& stones, Color color);

    // The regions that hold the empty cells `seeds`.
    Cells around(const Cells& seeds) const;

    // How many groups touch `cells`.
    int groups_touching(const Cells& cells) const;

    // The regions that touch at most one group, and so link nothing.
    Cells dead() const;

    // The empty cells beside each group. The edges come first.
    std::span<const Cells> liberties() const { return std::span(liberties_).first(groups_); }

  private:
    void add_group(const Cells& liberties);

    const Grid& grid_;
    Cells empty_;
    Cells between_groups_;        // Cells that touch two groups or more.
    Cells beside_groups_;         // Cells that touch one or more.
    std::array<Cells, 3> steps_;  // The cells with a step that counts in directions 2, 3 and 4.
    std::array<Cells, kMaxCells / 2 + 2> liberties_;  // Of each group.
    int groups_ = 0;
};

ZIGGURAT_KERNEL_END
