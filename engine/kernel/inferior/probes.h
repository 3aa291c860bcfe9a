#pragma once

#include <optional>

#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// A ProbeTheorem, laid on a 4-3-2 of the mover's opponent.
struct Probing {
    Cells carrier;
    Cells given;
    Cell reply{};
    Cells losing;
};

// A theorem whose premise is that `reply` refutes `probe`.
std::optional<Probing> conditional_probing(const Grid& grid, const Stones& stones, Color mover, Cell probe,
                                           Cell reply);

// The multi-move theorem, where it would refute most of `moves`, if that is several.
std::optional<Probing> multi_move_probing(const Grid& grid, const Stones& stones, Color mover,
                                          const Cells& moves);

ZIGGURAT_KERNEL_END
