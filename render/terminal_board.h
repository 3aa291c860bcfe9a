#pragma once

#include <optional>
#include <string>

#include "engine/board/position.h"

namespace ziggurat {

// The board in a terminal's colours, with each edge in its owner's and brackets round `marked`.
std::string colored_board(const Position& position, std::optional<Cell> marked);

}  // namespace ziggurat
