#pragma once

#include <string>

#include "engine/strategy/strategy.h"

namespace ziggurat {

// One self-contained HTML page, on which a reader plays the loser's moves. The checker must have accepted the
// strategy.
std::string strategy_page(const Strategy& strategy);

}  // namespace ziggurat
