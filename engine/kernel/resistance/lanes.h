#pragma once

#include "engine/kernel/cells/variant.h"

ZIGGURAT_KERNEL_BEGIN

// Eight floats as a GCC and Clang vector: one register with AVX2, and several or none elsewhere.
using Lanes [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = float;

inline constexpr int kLanes = 8;

inline Lanes* lanes_at(float* place) { return reinterpret_cast<Lanes*>(place); }
inline const Lanes* lanes_at(const float* place) { return reinterpret_cast<const Lanes*>(place); }

// In the same order on every CPU.
inline float sum(const Lanes& v) { return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7])); }

ZIGGURAT_KERNEL_END
