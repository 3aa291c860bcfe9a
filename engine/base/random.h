#pragma once

#include <random>

namespace ziggurat {

// From 0 up to 1. The library's distributions differ from one system to the next, and so would seeded games.
inline double uniform(std::mt19937_64& random) { return static_cast<double>(random() >> 11) * 0x1p-53; }

}  // namespace ziggurat
