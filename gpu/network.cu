// The whole network in one kernel, for trainer/gpu/inference.py. A block of threads keeps the activations of
// a few positions in shared memory from the stem to the heads, where PyTorch would write out each layer.

#include <cuda_fp16.h>

#include <cstdint>

#include "engine/network/network.h"
#include "gpu/tensor_cores.cuh"

namespace ziggurat::gpu {

constexpr int kChannels = ZIGGURAT_CHANNELS;
constexpr int kInputs = Network::kInputs;
constexpr int kTaps = 7;
constexpr int kWarps = 8;
constexpr int kThreads = 32 * kWarps;
constexpr int kTiles = 4;  // Of 16 cells each, for a warp.
// One for each cell. The next is zero, and stands for those off the board.
constexpr int kRows = 16 * kTiles * kWarps;
constexpr int kStride = kChannels + 8;  // Puts neighbouring rows in different banks.
constexpr float kMaxActivation = 255.0F / Network::kActivationUnit;
static_assert(kChannels % 16 == 0 && kChannels >= kInputs && kChannels <= 64);

struct NetworkJob {
    // Of the convolutions, in the order in which the lanes read them, and one step more.
    const uint4* weights;
    const float* floats;  // The other parameters, in the order of use. A dense layer's are by input.
    const std::int8_t* inputs;
    float* logits;
    std::int32_t blocks;
    std::int32_t side;
    std::int32_t count;
};

struct alignas(16) Shared {
    __half trunk[(kRows + 1) * kStride];
    __half hidden[(kRows + 1) * kStride];
    float parts[kWarps][2 * kChannels];
    float pooled[kWarps][2 * kChannels];
    float dense[kWarps][kChannels];
};

constexpr int positions_per_block(int side) {
    return kRows / (side * side) < kWarps ? kRows / (side * side) : kWarps;
}

class Inference {
  public:
    __device__ Inference(const NetworkJob& job, Shared& shared)
        : shared_(shared),
          weights_(job.weights + threadIdx.x % 32),
          floats_(job.floats),
          side_(job.side),
          cells_(job.side * job.side),
          first_(blockIdx.x * positions_per_block(job.side)),
          positions_(min(positions_per_block(job.side), job.count - first_)) {
#pragma unroll
        for (int tile = 0; tile < kTiles; ++tile) {
            const int row = first_row() + 16 * tile + lane() % 16;
            for (int tap = 0; tap < kTaps && row < rows(); ++tap) {
                const int down = row % cells_ / side_ + rows_to(tap);
                const int across = row % side_ + columns_to(tap);
                if (down >= 0 && down < side_ && across >= 0 && across < side_)
                    on_board_ |= 1U << (8 * tile + tap);
            }
        }
    }

    __device__ __forceinline__ void run(const NetworkJob& job) {
        read(job.inputs + std::size_t(first_) * cells_ * kInputs);
        convolve<kInputs, false>(shared_.hidden, shared_.trunk, false);
        for (int block = 0; block < job.blocks; ++block) {
            if (block % 2 == 1) pool();
            convolve<kChannels, false>(shared_.trunk, shared_.hidden, block % 2 == 1);
            convolve<kChannels, true>(shared_.hidden, shared_.trunk, false);
        }
        pool();
        write(job.logits + std::size_t(first_) * (1 + cells_));
    }

  private:
    static constexpr int rows_to(int tap) { return (tap + 1) / 3 - 1; }
    static constexpr int columns_to(int tap) { return (tap + 1) % 3 - 1; }
    __device__ static int lane() { return threadIdx.x % 32; }
    __device__ static int warp() { return threadIdx.x / 32; }
    __device__ static int first_row() { return 16 * kTiles * warp(); }
    __device__ int rows() const { return positions_ * cells_; }

    __device__ void read(const std::int8_t* inputs) {
        for (int i = threadIdx.x; i < kStride; i += kThreads)
            shared_.trunk[kRows * kStride + i] = shared_.hidden[kRows * kStride + i] = __float2half(0);
#pragma unroll 4
        for (int i = threadIdx.x; i < rows() * kInputs / 4; i += kThreads) {
            constexpr float kScale = 1.0F / Network::kInputUnit;
            const char4 bytes = reinterpret_cast<const char4*>(inputs)[i];
            auto* pairs =
                reinterpret_cast<__half2*>(&shared_.hidden[4 * i / kInputs * kStride + 4 * i % kInputs]);
            pairs[0] = __floats2half2_rn(bytes.x * kScale, bytes.y * kScale);
            pairs[1] = __floats2half2_rn(bytes.z * kScale, bytes.w * kScale);
        }
        __syncthreads();
    }

    // With `pooled`, each position has its own biases, which pool() has left in `dense`.
    template <int Inputs, bool Residual>
    __device__ __forceinline__ void convolve(const __half* input, __half* output, bool pooled) {
        constexpr int kGroups = kChannels / 16;
        if (first_row() < rows()) {
            float sums[kTiles][2 * kGroups][4];
            start_sums(sums, pooled);
            uint4 next[kGroups];
#pragma unroll
            for (int group = 0; group < kGroups; ++group) next[group] = __ldg(weights_ + 32 * group);
            const uint4* coming = weights_;
#pragma unroll 1
            for (int tap = 0; tap < kTaps; ++tap) {
                const __half* cells[kTiles];
                const int neighbour = first_row() + lane() % 16 + rows_to(tap) * side_ + columns_to(tap);
#pragma unroll
                for (int tile = 0; tile < kTiles; ++tile) {
                    const int row = (on_board_ >> (8 * tile + tap) & 1) != 0 ? neighbour + 16 * tile : kRows;
                    cells[tile] = input + row * kStride + lane() / 16 * 8;
                }
#pragma unroll
                for (int step = 0; step < Inputs / 16; ++step) {
                    uint4 now[kGroups];
                    coming += 32 * kGroups;
#pragma unroll
                    for (int group = 0; group < kGroups; ++group) {
                        now[group] = next[group];
                        next[group] = __ldg(coming + 32 * group);
                    }
#pragma unroll
                    for (int tile = 0; tile < kTiles; ++tile) {
                        const uint4 activations = load_tile(cells[tile] + 16 * step);
#pragma unroll
                        for (int group = 0; group < kGroups; ++group) {
                            multiply_add(sums[tile][2 * group], activations, now[group].x, now[group].y);
                            multiply_add(sums[tile][2 * group + 1], activations, now[group].z, now[group].w);
                        }
                    }
                }
            }
            store_sums<Residual>(sums, output);
        }
        weights_ += kTaps * Inputs / 16 * 32 * kGroups;
        if (!pooled) floats_ += kChannels;
        __syncthreads();
    }

    // In each tile a lane has two neighbouring channels of every eight, for two cells eight rows apart.
    __device__ static int row_of_sums(int tile, int half) {
        return first_row() + 16 * tile + 8 * half + lane() / 4;
    }

    __device__ __forceinline__ void start_sums(float (&sums)[kTiles][kChannels / 8][4], bool pooled) const {
#pragma unroll
        for (int i = 0; i < kChannels / 8; ++i) {
            const int channel = 8 * i + lane() % 4 * 2;
            const float2 shared_bias =
                pooled ? float2{} : __ldg(reinterpret_cast<const float2*>(floats_ + channel));
#pragma unroll
            for (int part = 0; part < 2 * kTiles; ++part) {
                sums[part / 2][i][part % 2 * 2] = shared_bias.x;
                sums[part / 2][i][part % 2 * 2 + 1] = shared_bias.y;
            }
        }
        if (!pooled) return;
#pragma unroll
        for (int part = 0; part < 2 * kTiles; ++part) {
            const float* biases =
                shared_.dense[min(row_of_sums(part / 2, part % 2) / cells_, positions_ - 1)];
#pragma unroll
            for (int i = 0; i < kChannels / 8; ++i) {
                const float2 bias = *reinterpret_cast<const float2*>(biases + 8 * i + lane() % 4 * 2);
                sums[part / 2][i][part % 2 * 2] = bias.x;
                sums[part / 2][i][part % 2 * 2 + 1] = bias.y;
            }
        }
    }

    template <bool Residual>
    __device__ __forceinline__ void store_sums(const float (&sums)[kTiles][kChannels / 8][4],
                                               __half* output) const {
#pragma unroll
        for (int part = 0; part < 2 * kTiles; ++part) {
            auto* pairs =
                reinterpret_cast<__half2*>(output + row_of_sums(part / 2, part % 2) * kStride) + lane() % 4;
#pragma unroll
            for (int i = 0; i < kChannels / 8; ++i) {
                __half2 pair =
                    __floats2half2_rn(sums[part / 2][i][part % 2 * 2], sums[part / 2][i][part % 2 * 2 + 1]);
                if (Residual) pair = __hadd2(pair, pairs[4 * i]);
                pairs[4 * i] = __hmin2(__hmax2(pair, __float2half2_rn(0)), __float2half2_rn(kMaxActivation));
            }
        }
    }

    // Puts each channel's mean and maximum through a dense layer. Several warps share out a position's cells.
    __device__ __forceinline__ void pool() {
        const int shares = kWarps / positions_;
        if (warp() < shares * positions_ && 2 * lane() < kChannels) {
            const __half* cells = shared_.trunk + warp() / shares * cells_ * kStride + 2 * lane();
            float2 sum{};
            float2 highest{};
#pragma unroll 8
            for (int cell = warp() % shares; cell < cells_; cell += shares) {
                const float2 pair = __half22float2(*reinterpret_cast<const __half2*>(cells + cell * kStride));
                sum = {sum.x + pair.x, sum.y + pair.y};
                highest = {fmaxf(highest.x, pair.x), fmaxf(highest.y, pair.y)};
            }
            reinterpret_cast<float2*>(shared_.parts[warp()])[lane()] = {sum.x / cells_, sum.y / cells_};
            reinterpret_cast<float2*>(shared_.parts[warp()] + kChannels)[lane()] = highest;
        }
        __syncthreads();
        for (int i = threadIdx.x; i < positions_ * 2 * kChannels; i += kThreads) {
            const int position = i / (2 * kChannels);
            const int input = i % (2 * kChannels);
            float total = 0;
            for (int share = 0; share < shares; ++share) {
                const float part = shared_.parts[position * shares + share][input];
                total = input < kChannels ? total + part : fmaxf(total, part);
            }
            shared_.pooled[position][input] = total;
        }
        __syncthreads();
        for (int i = threadIdx.x; i < positions_ * kChannels; i += kThreads) {
            const float* column = floats_ + i % kChannels;
            float sum = __ldg(column + 2 * kChannels * kChannels);
#pragma unroll
            for (int input = 0; input < 2 * kChannels; ++input)
                sum += shared_.pooled[i / kChannels][input] * __ldg(column + input * kChannels);
            shared_.dense[i / kChannels][i % kChannels] = sum;
        }
        floats_ += (2 * kChannels + 1) * kChannels;
        __syncthreads();
    }

    __device__ void write(float* logits) const {
        for (int row = threadIdx.x; row < rows(); row += kThreads) {
            float sum = 0;
#pragma unroll
            for (int i = 0; i < kChannels; i += 2) {
                const float2 pair =
                    __half22float2(*reinterpret_cast<const __half2*>(&shared_.trunk[row * kStride + i]));
                sum += pair.x * __ldg(floats_ + i) + pair.y * __ldg(floats_ + i + 1);
            }
            logits[row + row / cells_ + 1] = sum;
        }
        if (const int position = kThreads - 1 - threadIdx.x; position < positions_) {
            const float* value = floats_ + kChannels;
            float sum = __ldg(value + kChannels);
#pragma unroll
            for (int i = 0; i < kChannels; ++i)
                sum += fmaxf(shared_.dense[position][i], 0) * __ldg(value + i);
            logits[position * (1 + cells_)] = sum;
        }
    }

    Shared& shared_;
    const uint4* weights_;
    const float* floats_;
    int side_;
    int cells_;
    int first_;
    int positions_;
    unsigned on_board_ = 0;  // For each tile a byte, with a bit for each tap.
};

__global__ __launch_bounds__(kThreads, 1) void infer(const __grid_constant__ NetworkJob job) {
    extern __shared__ Shared shared[];
    Inference(job, *shared).run(job);
}

// Returns CUDA's error code.
extern "C" int evaluate(const NetworkJob* job, void* stream) {
    static const int error =
        cudaFuncSetAttribute(infer, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared));
    if (error != 0) return error;
    const int blocks = (job->count - 1) / positions_per_block(job->side) + 1;
    infer<<<blocks, kThreads, sizeof(Shared), static_cast<cudaStream_t>(stream)>>>(*job);
    return cudaGetLastError();
}

}  // namespace ziggurat::gpu
