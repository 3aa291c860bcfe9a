#pragma once

#include <boost/align/aligned_allocator.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace ziggurat {

template <class Value>
using AlignedVector = std::vector<Value, boost::alignment::aligned_allocator<Value, 64>>;

enum class VectorUnit : std::uint8_t { Portable, Avx2, Avx512Vnni, WasmSimd };

// Those that this CPU runs, the fastest first. All give the same bytes.
std::vector<VectorUnit> vector_units();

// One layer's work. Activations lie cell after cell in row order, with each cell's channels together.
struct ConvolutionJob {
    static constexpr int kMaxColumns = 19;

    int rows;
    int columns;
    std::span<const std::int32_t> biases;  // One for each output channel.
    const std::uint8_t* input;
    std::uint8_t* output;  // Gets the scaled sums, cut to what a byte holds.
    bool residual;         // What the output holds already is added to them first.
    AlignedVector<std::int32_t>& scratch;
};

// A convolution in bytes, with exact sums. Its taps are a cell and the six neighbours:
//
//        0 1
//       2 3 4
//        5 6
struct Convolution {
    static constexpr int kTaps = 7;
    static constexpr int kLanes = 16;  // Channels come in multiples of this.
    static constexpr int kMaxChannels = 128;
    static constexpr int kWeightBits = 7;  // A sum is scaled down by this many.

    Convolution() = default;
    // `weights` are by output, then by tap, then by input.
    Convolution(int input_channels, std::span<const std::int8_t> weights, VectorUnit vector_unit);

    int inputs = 0;
    int outputs = 0;
    AlignedVector<std::int8_t> packed_weights;  // In the order in which `run` reads them.
    int safe_square_norm = 0;  // Up to this, a cell's activations give no tap a sum past 16 bits.
    void (*run)(const Convolution&, const ConvolutionJob&) = nullptr;
};

}  // namespace ziggurat
