#pragma once

// The hot code (the hot_folders of CMakeLists.txt) is ordinary C++ that
// the build compiles several times: once for each cell-set width and instruction set. Each copy is a
// variant, in a namespace of its own, and make_kernel() picks one at run time.
//
// A hot file puts its includes first and all else between the two macros. Only that region may use the
// extra instructions. A compiler flag would also apply them to inline functions of shared headers, and
// the linker could then hand such a copy to a CPU that cannot run it.

#include "engine/board/cell_set.h"

#if !ZIGGURAT_AVX2
#define ZIGGURAT_TARGET_PUSH
#define ZIGGURAT_TARGET_POP
#elif defined(__clang__)
#define ZIGGURAT_TARGET_PUSH \
    _Pragma("clang attribute push(__attribute__((target(\"avx2,bmi,bmi2,popcnt\"))), apply_to = function)")
#define ZIGGURAT_TARGET_POP _Pragma("clang attribute pop")
#else
#define ZIGGURAT_TARGET_PUSH _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,bmi,bmi2,popcnt\")")
#define ZIGGURAT_TARGET_POP _Pragma("GCC pop_options")
#endif

#define ZIGGURAT_KERNEL_BEGIN ZIGGURAT_TARGET_PUSH namespace ziggurat::ZIGGURAT_VARIANT {
#define ZIGGURAT_KERNEL_END \
    }                       \
    ZIGGURAT_TARGET_POP

namespace ziggurat::ZIGGURAT_VARIANT {

inline constexpr int kWords = ZIGGURAT_WORDS;
inline constexpr int kMaxCells = 64 * kWords;
using Cells = BasicCellSet<kWords>;

}  // namespace ziggurat::ZIGGURAT_VARIANT
