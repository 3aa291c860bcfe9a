#pragma once

#include <cstdint>
#include <optional>

#include "engine/board/position.h"

// The solver's table, in terms that do not depend on the kernel.
namespace ziggurat {

// The position is a filled-in one, but what the record says is true of it as a Hex position in its own
// right, so it outlives any change to fill-in.
struct SolverRecord {
    Position position;
    Color mover{};
    std::optional<Color> winner{};
    std::optional<Cell> move{};  // A mover who wins without one wins with any.
    CellSet proof{};             // If there is a winner.
    // Otherwise, estimates of the work left to prove that the mover wins, and that the mover loses.
    std::uint32_t win_number = 1;
    std::uint32_t loss_number = 1;
    std::uint32_t work = 0;  // Nodes spent.
};

// A step that the solver would explore. The numbers are for `mover`, in the position `after`.
struct OpenMove {
    Position after;  // Filled in.
    Color mover{};
    std::optional<Cell> move{};  // None if the step only fills in more.
    std::uint32_t win_number = 1;
    std::uint32_t loss_number = 1;
    std::uint32_t work = 0;
};

}  // namespace ziggurat
