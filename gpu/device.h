#pragma once

// The games are plain C++ that one GPU thread runs for each. Any other compiler runs them in a loop, which is
// how they are tested.

#ifdef __CUDACC__
#define DEVICE __device__
#define DEVICE_CONSTANT __device__ constexpr
#define UNROLL _Pragma("unroll")
#define OUT_OF_LINE __noinline__
#else
#define DEVICE
#define DEVICE_CONSTANT inline constexpr
#define UNROLL
#define OUT_OF_LINE
#endif

namespace ziggurat::gpu {

#ifdef __CUDACC__

DEVICE inline int lowest_bit(unsigned word) { return __ffs(static_cast<int>(word)) - 1; }
DEVICE inline int fetch_add(int* counter, int amount) { return atomicAdd(counter, amount); }

// Few large blocks leave most multiprocessors to the network, which needs the whole of each.
inline constexpr int kBlockThreads = 256;

template <auto Work, class Job>
__global__ __launch_bounds__(kBlockThreads) void each_thread(const __grid_constant__ Job job, int count) {
    if (const int i = blockIdx.x * kBlockThreads + threadIdx.x; i < count) Work(job, i);
}

// Returns CUDA's error code.
template <auto Work, class Job>
int for_each(const Job& job, int count, void* stream) {
    const int blocks = (count + kBlockThreads - 1) / kBlockThreads;
    each_thread<Work><<<blocks, kBlockThreads, 0, static_cast<cudaStream_t>(stream)>>>(job, count);
    return cudaGetLastError();
}

#else

inline int lowest_bit(unsigned word) { return __builtin_ctz(word); }
inline int fetch_add(int* counter, int amount) { return (*counter += amount) - amount; }

template <auto Work, class Job>
int for_each(const Job& job, int count, void* /*stream*/) {
    for (int i = 0; i < count; ++i) Work(job, i);
    return 0;
}

#endif

}  // namespace ziggurat::gpu
