#pragma once

#include <optional>

#include "engine/base/budget.h"
#include "engine/kernel/cells/grid.h"
#include "engine/kernel/kernel.h"

ZIGGURAT_KERNEL_BEGIN

// The cells of `usable` on paths between the edges of `color` that need at most `stones` of them.
Cells paths_within(const Grid& grid, Color color, const Cells& own, const Cells& usable, int stones);

// The fewest cells of `usable` that complete a chain; nothing if all of them do not.
std::optional<int> stones_needed(const Grid& grid, Color color, const Cells& own, const Cells& usable);

// Exact search for the win that takes the fewest stones. It works on the real board, since fill-in
// keeps who wins but not how soon.
std::optional<ShortWin> find_shortest_win(const Grid& grid, const Stones& stones, Color mover,
                                          Budget& budget);

ZIGGURAT_KERNEL_END
