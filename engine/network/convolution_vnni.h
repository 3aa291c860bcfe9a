#pragma once

#include "engine/network/convolution.h"

namespace ziggurat {

// Makes the layer run on AVX-512 with VNNI. This exists only on x86-64.
void pack_for_vnni(Convolution& layer, std::span<const std::int8_t> weights);

}  // namespace ziggurat
