#pragma once

#include <vector>

#include "options/options.h"

namespace ziggurat {

// The keys of MoHex's and Wolve's that are no options of ours. A few set one, and the rest only keep their
// value.
std::vector<Option> benzene_options();

}  // namespace ziggurat
