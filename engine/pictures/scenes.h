#pragma once

#include <functional>
#include <string>

#include "engine/pictures/canvas.h"
#include "engine/strategy/strategy.h"

namespace ziggurat {

// Draws the parts of a node, on a position in which its cell has been played.
using PartsPainter = std::function<void(Canvas& canvas, const Position& position, const And& node)>;

// A picture of the root. If that is a single choice, a picture of each branch follows, with a cross on the
// intrusions that it answers. The move just played has a mark.
std::string scenes_svg(const Strategy& strategy, const std::string& title, const PartsPainter& paint);

}  // namespace ziggurat
