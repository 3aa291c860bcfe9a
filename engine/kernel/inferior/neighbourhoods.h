#pragma once

#include <array>

#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// Both players' graphs, in which two empty cells are neighbours if they touch or share a group of that
// player's, and an edge is a neighbour of the cells that its group touches.
//
// If a cell's neighbours in either graph are all neighbours of each other, any path can skip the cell, so it
// is dead. This sees all that the rings do, and sees it through groups of any size.
class Neighbourhoods {
  public:
    Neighbourhoods(const Grid& grid, const Stones& stones);

    // For each player, the other empty cells on which their stone would kill `cell`. All of them, if it is
    // dead already.
    struct Killers {
        Stones of;
        ByColor<bool> dead;  // In that player's graph.
    };
    Killers killers(Cell cell) const;

  private:
    Cells empty_;
    ByColor<std::array<Cells, 2>> beside_edge_;
    ByColor<std::array<Cells, kMaxCells>> reach_;  // Each empty cell with its neighbours.
};

ZIGGURAT_KERNEL_END
