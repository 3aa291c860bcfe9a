#pragma once

#include <cuda_fp16.h>

// PTX's instructions for a warp's matrix products. Its manual draws which lane holds what, under
// mma.m16n8k16.
namespace ziggurat::gpu {

// Reads 16 by 16 halves from shared memory. Lane i names row i % 16, from column i / 16 * 8.
__device__ __forceinline__ uint4 load_tile(const __half* row) {
    uint4 tile;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(tile.x), "=r"(tile.y), "=r"(tile.z), "=r"(tile.w)
                 : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row)))
                 : "memory");
    return tile;
}

// Adds the product of such a tile and 16 by 8 weights.
__device__ __forceinline__ void multiply_add(float (&sums)[4], const uint4& tile, unsigned low,
                                             unsigned high) {
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
        "{%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(tile.x), "r"(tile.y), "r"(tile.z), "r"(tile.w), "r"(low), "r"(high));
}

}  // namespace ziggurat::gpu
