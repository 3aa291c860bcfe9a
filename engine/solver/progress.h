#pragma once

#include "engine/kernel/kernel.h"

namespace ziggurat {

// How far the solver has got with a position, of which `solution` is what it knows. No searcher may be
// running.
SolverProgress progress_of(Searcher& searcher, const Position& position, Color mover,
                           const Solution& solution);

}  // namespace ziggurat
