#pragma once

#include <string>
#include <vector>

#include "engine/kernel/kernel.h"
#include "engine/strategy/strategy.h"

// Spider diagrams, as SVG files: a double line for a full connection, and a single line through a dot on its
// key for a semi.
namespace ziggurat {

// The strongest connection between each two groups or edges of each player.
std::string spider_svg(const Position& position, const ByColor<std::vector<Links>>& links);

// The parts of the root, and the branches of those that are more than a pair.
std::string spider_svg(const Strategy& strategy);

}  // namespace ziggurat
