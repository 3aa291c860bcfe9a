#pragma once

#include <bit>

#include "engine/kernel/cells/grid.h"
#include "engine/patterns/patterns.h"

ZIGGURAT_KERNEL_BEGIN

// Lays patterns on a position.
class PatternView {
  public:
    PatternView(const Grid& grid, const Stones& stones) : grid_(grid), board_(grid.geometry(), stones) {}

    // A cell as the centre of patterns, with one player as X.
    struct Site {
        Surroundings stones;
        Cell centre;
        int columns;

        Site reversed() const { return {{stones.other, stones.own}, centre, columns}; }

        // The empty cells among `spots`.
        Cells cells(Spots spots) const {
            Cells result;
            for (Spots rest = spots & ~stones.own & ~stones.other; rest != 0; rest &= rest - 1) {
                const Step step = kSpotSteps[std::countr_zero(rest)];
                result.insert(static_cast<Cell>(index(centre) + step.rows * columns + step.columns));
            }
            return result;
        }
    };

    Site at(Cell cell, Color own) const {
        const Geometry& geometry = grid_.geometry();
        return {board_.around(geometry.column(cell), geometry.row(cell), own), cell, geometry.columns()};
    }

  private:
    const Grid& grid_;
    PaddedBoard board_;
};

ZIGGURAT_KERNEL_END
