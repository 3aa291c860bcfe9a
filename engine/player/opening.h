#pragma once

#include <vector>

#include "engine/board/geometry.h"

// The swap rule on a square board, for when the solver has no answer in time. It has one at once up to 6x6.
// The boards of first_moves.inc go by that analysis, and the others by rules of thumb.
namespace ziggurat {

// Whether Black's first move is good enough that White should take it.
bool worth_swapping(const Geometry& geometry, Cell opening);

// First moves on the border between those worth swapping and the rest.
std::vector<Cell> fair_openings(const Geometry& geometry);

}  // namespace ziggurat
