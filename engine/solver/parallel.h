#pragma once

#include <functional>

#include "engine/kernel/kernel.h"

// Work on all of a kernel's threads.
namespace ziggurat {

// Runs `task` for every searcher at once, each with its part of the nodes. A task that returns true stops the
// others.
void in_parallel(Kernel& kernel, const Limits& limits, const std::function<bool(int number, Budget&)>& task);

// Goes on from what the table holds.
Solution solve_together(Kernel& kernel, const Position& position, Color mover, const Limits& limits);

}  // namespace ziggurat
