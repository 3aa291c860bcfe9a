#pragma once

#include "engine/kernel/kernel.h"
#include "engine/player/progress.h"

namespace ziggurat {

// Solves with all the workers, pausing now and then to say how far they are. The last report has the result.
Solution solve_watched(Kernel& kernel, const Position& position, Color mover, const Limits& limits,
                       const SolverWatcher& watcher);

}  // namespace ziggurat
