#pragma once

// The hot code in engine/kernel is ordinary C++ that the build compiles several times: once for each cell-set
// width and instruction set. Each copy is a variant, in a namespace of its own, and make_kernel() picks one
// at run time.
//
// A hot file puts its includes first and all else between the two macros. Only that region may use the
// extra instructions.

#include "engine/base/target.h"
#include "engine/board/cell_set.h"

#if ZIGGURAT_AVX2
#define ZIGGURAT_KERNEL_BEGIN \
    ZIGGURAT_PUSH_TARGET("avx2,bmi,bmi2,popcnt") namespace ziggurat::ZIGGURAT_VARIANT {
#define ZIGGURAT_KERNEL_END \
    }                       \
    ZIGGURAT_POP_TARGET
#else
#define ZIGGURAT_KERNEL_BEGIN namespace ziggurat::ZIGGURAT_VARIANT {
#define ZIGGURAT_KERNEL_END }
#endif

namespace ziggurat::ZIGGURAT_VARIANT {

inline constexpr int kWords = ZIGGURAT_WORDS;
inline constexpr int kMaxCells = 64 * kWords;
using Cells = BasicCellSet<kWords>;

}  // namespace ziggurat::ZIGGURAT_VARIANT
