#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "engine/board/position.h"

namespace ziggurat {

// A game in which `linker` plays to join two ends, and the other player to keep them apart. The linker's
// edges conduct as stones do.
struct LinkGame {
    Position position;  // An end that is a cell has the linker's stone.
    Color linker{};
    Endpoint from{};
    Endpoint to{};
    // Cells that tie each end to a different edge of the linker's. Were they the linker's, any link would
    // be a winning chain, so whatever stops that chain stops the link.
    CellSet tethers{};
};

struct LinkRequest {
    LinkGame game;
    Color mover{};
    std::size_t table_bytes = std::size_t{1} << 20;
    std::function<void(std::uint64_t nodes)> observe{};  // Hears now and then of further nodes.
};

}  // namespace ziggurat
