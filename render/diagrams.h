#pragma once

#include <functional>
#include <span>
#include <string>

#include "engine/api/swap.h"
#include "engine/strategy/strategy.h"
#include "engine/types/results.h"
#include "render/canvas.h"

// Pictures as SVG files.
namespace ziggurat {

// Draws the parts of a node, on a position in which its cell has been played.
using PartsPainter = std::function<void(Canvas& canvas, const Position& position, const And& node)>;

// A picture of the root. If that is a single choice, a picture of each branch follows, with a cross on the
// intrusions that it answers. The move just played has a mark.
std::string scenes_svg(const Strategy& strategy, const std::string& title, const PartsPainter& paint);

std::string board_svg(const Position& position);

// Each part, and so each pair of a pairing, has a colour and a number.
std::string regions_svg(const Strategy& strategy);

std::string move_map_svg(const Position& position, const WinningMoves& moves);

std::string swap_map_svg(const Geometry& geometry, std::span<const Opening> openings);

}  // namespace ziggurat
