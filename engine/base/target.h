#pragma once

// The functions between these two may use more instructions, such as "avx2". A compiler flag would also
// apply them to inline functions of shared headers, and the linker could then hand such a copy to a CPU that
// cannot run it.

#define ZIGGURAT_PRAGMA(text) _Pragma(#text)

#if defined(__clang__)
#define ZIGGURAT_PUSH_TARGET(features) \
    ZIGGURAT_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define ZIGGURAT_POP_TARGET _Pragma("clang attribute pop")
#else
#define ZIGGURAT_PUSH_TARGET(features) _Pragma("GCC push_options") ZIGGURAT_PRAGMA(GCC target(features))
#define ZIGGURAT_POP_TARGET _Pragma("GCC pop_options")
#endif
