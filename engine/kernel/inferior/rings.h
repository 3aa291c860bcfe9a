#pragma once

#include <array>

#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// What each cell's six neighbours say about it, for all cells at once. Edges count as stones.
//
// A cell is dead in these three surroundings, turned any way and with either colour as X:
//
//       X X         X X         X X
//      . * X       . * X       . * .
//       . X         O .         O O
//
// In each, any path of X's through the cell enters and leaves by neighbours that touch the chain of X's,
// so it can go round. The cell is thus useless to X, and as exactly one player wins, to O as well.
// More stones never undo this. The argument is local, so it holds for links between any endpoints.
class Rings {
  public:
    Rings(const Grid& grid, const Stones& stones) : grid_(grid), empty_(grid.empty(stones)) {
        for (const Color color : kColors) {
#pragma GCC unroll 6
            for (int d = 0; d < 6; ++d) {
                ring_[color][d] = grid.facing(stones[color], d) | grid.facing_edge(color, d);
            }
        }
    }

    // The empty cells that are dead with `color` as X.
    Cells dead(Color color) const { return dead_among(empty_, color); }

    // Those of `among` that are, or would be if they were empty.
    Cells dead_among(const Cells& among, Color color) const {
        const Color other = opponent(color);
        Cells cells;
#pragma GCC unroll 6
        for (int d = 0; d < 6; ++d) {
            cells |= three(color, d) & (one(color, d + 3) | one(other, d + 4));
            cells |= two(color, d) & two(other, d + 3);
        }
        return cells & among;
    }

    // For each direction, the empty cells that a stone of `color` on the empty neighbour there would kill.
    std::array<Cells, 6> killed(Color color) const {
        const Color other = opponent(color);
        std::array<Cells, 6> result;
#pragma GCC unroll 6
        for (int d = 0; d < 6; ++d) {
            // The new stone is the first, the last or a middle one of the X's, or else the lone O.
            const Cells after = two(color, d + 1) & (one(color, d + 3) | one(other, d + 4));
            const Cells before = two(color, d + 4) & (one(color, d + 3) | one(other, d + 2));
            const Cells between = one(color, d + 5) & one(color, d + 1) &
                                  (one(color, d + 2) | one(color, d + 4) | one(other, d + 3));
            const Cells paired =
                (one(color, d + 1) & two(other, d + 3)) | (one(color, d + 5) & two(other, d + 2));
            result[d] =
                (after | before | between | paired | three(other, d + 2)) & empty_ & grid_.facing(empty_, d);
        }
        return result;
    }

    // The pairs of cells in which a stone of `color` on either kills the other. An intruder is left dead
    // by the reply on the other cell, so both may as well belong to `color`.
    Cells captured(Color color) const {
        const std::array<Cells, 6> kills = killed(color);
        Cells cells;
#pragma GCC unroll 6
        for (int d = 0; d < 6; ++d) cells |= kills[d] & grid_.facing(kills[(d + 3) % 6], d);
        return cells;
    }

    // The empty cells with at least that many stones around them.
    Cells crowded(int stones) const {
        std::array<Cells, 7> with{empty_};
        for (int d = 0; d < 6; ++d) {
            const Cells taken = one(Color::Black, d) | one(Color::White, d);
            for (int count = d; count >= 0; --count) with[count + 1] |= with[count] & taken;
        }
        return with[stones];
    }

    // The cells with a run of one, two or three stones of `color` that starts in direction `d`.
    const Cells& one(Color color, int d) const { return ring_[color][d % 6]; }
    Cells two(Color color, int d) const { return one(color, d) & one(color, d + 1); }
    Cells three(Color color, int d) const { return two(color, d) & one(color, d + 2); }

  private:
    const Grid& grid_;
    Cells empty_;
    ByColor<std::array<Cells, 6>> ring_;
};

ZIGGURAT_KERNEL_END
