#pragma once

#include <string>

#include "engine/kernel/results.h"
#include "engine/strategy/strategy.h"

// Pictures as SVG files.
namespace ziggurat {

std::string board_svg(const Position& position);

// Each part, and so each pair of a pairing, has a colour and a number.
std::string regions_svg(const Strategy& strategy);

std::string move_map_svg(const Position& position, const WinningMoves& moves);

}  // namespace ziggurat
