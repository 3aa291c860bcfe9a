// VNNI multiplies four inputs at once, and four are seldom all zero. So these loops skip nothing. They gather
// the sums of several cells in registers, which lets each weight that is loaded serve them all.

#include "engine/network/convolution_vnni.h"

#if defined(__x86_64__)

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "engine/base/target.h"

namespace ziggurat {
namespace {

ZIGGURAT_PUSH_TARGET("avx512f,avx512vnni")
namespace avx512 {

constexpr int kGroup = 4;
constexpr int kLanes = Convolution::kLanes;
// A tile's 27 sums, three weights and one input all but fill the registers.
constexpr int kTileCells = 9;
constexpr int kTileVectors = 3;

using Sums [[gnu::vector_size(64)]] = std::int32_t;

// Cells that follow each other in row order. The last tile is filled up with its first cell.
struct Tile {
    std::array<const std::uint8_t*, kTileCells> inputs;  // Of each cell's first tap.
    std::ptrdiff_t row_bytes;
    std::uint8_t* output;
    int cells;
};

[[gnu::always_inline]] inline __m512i repeat(const std::uint8_t* group) {
    std::int32_t word = 0;
    std::memcpy(&word, group, sizeof word);
    return _mm512_set1_epi32(word);
}

// g++ 12 warns of the conversions that take no mask.
[[gnu::always_inline]] inline void activate(__m512i sums, bool residual, std::uint8_t* output) {
    constexpr __mmask16 kAll = 0xffff;
    auto* const bytes = reinterpret_cast<__m128i*>(output);
    Sums scaled = reinterpret_cast<Sums>(sums) >> Convolution::kWeightBits;
    if (residual) scaled += reinterpret_cast<Sums>(_mm512_maskz_cvtepu8_epi32(kAll, _mm_loadu_si128(bytes)));
    _mm_storeu_si128(bytes,
                     _mm512_maskz_cvtusepi32_epi8(kAll, reinterpret_cast<__m512i>(scaled > 0 ? scaled : 0)));
}

// Sum `I` is that of cell I / Vectors, and of vector I % Vectors from `channel` on.
template <int Vectors, int... I>
void gather(std::integer_sequence<int, I...>, const Convolution& layer, const ConvolutionJob& job,
            const Tile& tile, std::ptrdiff_t channel) {
    const std::ptrdiff_t inputs = layer.inputs;
    const std::int32_t* const biases = job.biases.data() + channel;
    const auto* weights =
        reinterpret_cast<const __m512i*>(layer.packed_weights.data() + channel * Convolution::kTaps * inputs);
    __m512i sums[]{_mm512_loadu_si512(biases + I % Vectors * kLanes)...};
    // The taps of one row lie together.
    const std::array<std::ptrdiff_t, 3> starts{0, tile.row_bytes - inputs, 2 * tile.row_bytes - inputs};
    for (int row = 0; row < 3; ++row) {
        const std::ptrdiff_t end = starts[row] + (row == 1 ? 3 : 2) * inputs;
        for (std::ptrdiff_t place = starts[row]; place < end; place += kGroup, weights += Vectors) {
            ((sums[I] = _mm512_dpbusd_epi32(sums[I], repeat(tile.inputs[I / Vectors] + place),
                                            weights[I % Vectors])),
             ...);
        }
    }
    const bool residual = job.residual;
    const std::ptrdiff_t outputs = layer.outputs;
    const int cells = tile.cells;
    std::uint8_t* const output = tile.output + channel;
    ((I / Vectors < cells ? activate(sums[I], residual, output + I / Vectors * outputs + I % Vectors * kLanes)
                          : void()),
     ...);
}

// The outputs from `channel` on, as many at once as there are.
template <int Vectors>
void gather_from(const Convolution& layer, const ConvolutionJob& job, const Tile& tile,
                 std::ptrdiff_t channel) {
    for (; channel + Vectors * kLanes <= layer.outputs; channel += Vectors * kLanes)
        gather<Vectors>(std::make_integer_sequence<int, kTileCells * Vectors>(), layer, job, tile, channel);
    if constexpr (Vectors > 1) gather_from<Vectors - 1>(layer, job, tile, channel);
}

// The input, with a row of zeros above and below, and a cell of zeros after each row.
const std::uint8_t* padded_input(const ConvolutionJob& job, std::ptrdiff_t inputs) {
    const std::ptrdiff_t length = job.columns * inputs;
    job.scratch.assign((job.rows + 2) * (length + inputs) / sizeof(std::int32_t), 0);
    auto* const padded = reinterpret_cast<std::uint8_t*>(job.scratch.data());
    for (int row = 0; row < job.rows; ++row)
        std::copy_n(job.input + row * length, length, padded + (row + 1) * (length + inputs));
    return padded;
}

void convolve(const Convolution& layer, const ConvolutionJob& job) {
    const std::ptrdiff_t inputs = layer.inputs;
    const std::uint8_t* next = padded_input(job, inputs);
    Tile tile{.inputs = {}, .row_bytes = (job.columns + 1) * inputs, .output = job.output, .cells = 0};
    for (int left = job.rows * job.columns, column = 0; left > 0; left -= kTileCells) {
        tile.cells = std::min(left, kTileCells);
        for (int i = 0; i < tile.cells; ++i) {
            tile.inputs[i] = next;
            column = column + 1 < job.columns ? column + 1 : 0;
            next += column == 0 ? 2 * inputs : inputs;
        }
        std::fill(tile.inputs.begin() + tile.cells, tile.inputs.end(), tile.inputs[0]);
        gather_from<kTileVectors>(layer, job, tile, 0);
        tile.output += std::ptrdiff_t{tile.cells} * layer.outputs;
    }
}

}  // namespace avx512
ZIGGURAT_POP_TARGET

}  // namespace

// By tile, then by tap, then by group of inputs, then by vector of outputs. In a vector, each lane has a
// group's weights.
void pack_for_vnni(Convolution& layer, std::span<const std::int8_t> weights) {
    constexpr int kTileOutputs = avx512::kTileVectors * avx512::kLanes;
    const int length = Convolution::kTaps * layer.inputs;
    layer.packed_weights.resize(weights.size());
    for (int output = 0; output < layer.outputs; ++output) {
        const int first = output - output % kTileOutputs;
        const int width = std::min(kTileOutputs, layer.outputs - first);
        for (int i = 0; i < length; ++i) {
            const int lane = i / avx512::kGroup * width + output - first;
            layer.packed_weights[first * length + lane * avx512::kGroup + i % avx512::kGroup] =
                weights[output * length + i];
        }
    }
    layer.run = avx512::convolve;
}

}  // namespace ziggurat

#endif
