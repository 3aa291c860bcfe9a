#pragma once

#include <array>
#include <cstdint>

#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// Van Rijswijck's two-distance from each of a player's edges. An empty cell on the edge has 1. Any other
// has one more than its second-best neighbour, since the opponent can block the best. Cells that touch the
// same group count as neighbours.
class TwoDistance {
  public:
    static constexpr int kFar = 40;  // Of stones, and of cells that cannot be reached.

    void measure(const Grid& grid, const Stones& stones, Color color);

    int from(int side, Cell cell) const { return distances_[side][index(cell)]; }
    int through(Cell cell) const { return from(0, cell) + from(1, cell); }

  private:
    void spread(int side, const Cells& first);

    std::array<Cells, kMaxCells> neighbours_;
    std::array<std::array<std::uint8_t, kMaxCells>, 2> distances_{};
};

ZIGGURAT_KERNEL_END
