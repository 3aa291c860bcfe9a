#pragma once

#include "engine/kernel/cells/grid.h"
#include "engine/kernel/connections/templates.h"
#include "engine/types/rules.h"

ZIGGURAT_KERNEL_BEGIN

// What is fixed for a board, and shared by all threads.
struct Context {
    Context(Geometry geometry, const Rules& chosen) : grid(geometry), templates(grid), rules(chosen) {}

    Grid grid;
    Templates templates;
    Rules rules;
};

ZIGGURAT_KERNEL_END
