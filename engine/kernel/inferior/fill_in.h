#pragma once

#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// Fill-in (Hayward and van Rijswijck, 2006): fills dead and captured cells until none is left, and returns
// the captured cells.
//
// The winner stays the same whoever moves. A move that wins on the filled board also wins on the real
// one, because each step of the filling remains valid with that stone added.
Stones fill_in(const Grid& grid, Stones& stones);

// Fills dead cells and those that `color` captures, and returns them all. Unlike a full fill-in, this
// stays valid however many more stones `color` is given.
Cells fill_in_for(const Grid& grid, Stones& stones, Color color);

ZIGGURAT_KERNEL_END
