#pragma once

#include <string>

#include "engine/kernel/results.h"
#include "engine/strategy/strategy.h"

// Pictures as SVG files. A strategy's first move is shown as played, and marked.
namespace ziggurat {

std::string board_svg(const Position& position);

// The cells of each pair have one number. The strategy must be a pairing.
std::string pairing_svg(const Strategy& strategy);

// Each part of the root has a colour and its number.
std::string regions_svg(const Strategy& strategy);

std::string move_map_svg(const Position& position, const WinningMoves& moves);

// The position once the strategy's first move, if it has one, is played.
Position after_first_move(const Strategy& strategy);

}  // namespace ziggurat
