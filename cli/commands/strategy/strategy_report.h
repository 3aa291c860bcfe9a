#pragma once

#include <string>

#include "engine/strategy/analysis/local_patterns.h"
#include "engine/strategy/strategy.h"

// What `ziggurat strategy` prints. Each text ends its last line.
namespace ziggurat::cli {

std::string summary_text(const Strategy& strategy, bool list_cell_sets);
std::string patterns_text(const Strategy& strategy, const LocalPatterns& split);

}  // namespace ziggurat::cli
