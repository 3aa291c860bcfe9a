#pragma once

#include <cstdint>

#include "gpu/device.h"

namespace ziggurat::gpu {

// SplitMix64 (Steele, Lea and Flood, 2014). The standard library's generators do not run on a GPU.
struct Random {
    std::uint64_t state;

    DEVICE std::uint64_t bits() {
        std::uint64_t x = state += 0x9e3779b97f4a7c15;
        x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
        x = (x ^ x >> 27) * 0x94d049bb133111eb;
        return x ^ x >> 31;
    }

    DEVICE int below(int limit) { return static_cast<int>((bits() >> 32) * limit >> 32); }

    // Strictly between 0 and 1.
    DEVICE float uniform() { return (static_cast<float>(bits() >> 44) + 0.5F) * 0x1p-20F; }
};

}  // namespace ziggurat::gpu
