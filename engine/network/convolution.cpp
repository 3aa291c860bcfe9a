// Over half of the activations are zero. So the loops run over each cell's nonzero inputs, and scatter their
// products to the cell and its neighbours.
//
// One cell's products for a tap are summed in 16 bits, which halves the multiplications. No
// such sum can wrap: by the Cauchy-Schwarz inequality, it is at most the norm of the activations times the
// norm of the weights that have its sign, and each cell is checked against that bound.

#include "engine/network/convolution.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "engine/base/target.h"
#include "engine/network/convolution_vnni.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace ziggurat {
namespace {

constexpr int kTaps = Convolution::kTaps;

// Of one cell's activations.
struct Survey {
    std::uint64_t nonzero_groups = 0;
    int square_norm = 0;
};

template <class Value>
Value read(const void* place) {
    Value value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

int safe_square_norm_of(std::span<const std::int8_t> weights, std::size_t inputs) {
    int largest = 1;
    for (; !weights.empty(); weights = weights.subspan(inputs)) {
        std::array<int, 2> by_sign{};
        for (const int weight : weights.first(inputs)) by_sign[weight < 0 ? 1 : 0] += weight * weight;
        largest = std::max({largest, by_sign[0], by_sign[1]});
    }
    return INT16_MAX * INT16_MAX / largest;
}

// GCC and Clang vectors, for whatever registers there are.
namespace portable {

using Weight = std::int8_t;
constexpr int kGroup = 2;
constexpr int kOutputs = 8;
constexpr int kTileVectors = 1;

using Words [[gnu::vector_size(16)]] = std::int16_t;
using UnsignedWords [[gnu::vector_size(16)]] = std::uint16_t;
using Sums [[gnu::vector_size(32), gnu::aligned(16), gnu::may_alias]] = std::int32_t;

constexpr int lane_of(int output) { return output; }

// For the low and the high byte of a lane.
std::array<Words, 2> repeat(const std::uint8_t* group) {
    constexpr int kLow = std::endian::native == std::endian::little ? 0 : 1;
    return {Words{} + group[kLow], Words{} + group[1 - kLow]};
}

struct Products {
    void add(const std::array<Words, 2>& inputs, const std::int8_t* weights) {
        const Words pairs = read<Words>(weights);
        const Words lows = reinterpret_cast<Words>(reinterpret_cast<UnsignedWords>(pairs) << 8) >> 8;
        lanes += lows * inputs[0] + (pairs >> 8) * inputs[1];
    }

    void add_to(std::int32_t* sums) const {
        *reinterpret_cast<Sums*>(sums) += __builtin_convertvector(lanes, Sums);
    }

    Words lanes;
};

Survey survey(const std::uint8_t* cell, int inputs) {
    Survey found;
    for (int i = 0; i < inputs; ++i) found.square_norm += cell[i] * cell[i];
    for (int i = inputs - kGroup; i >= 0; i -= kGroup)
        found.nonzero_groups = 2 * found.nonzero_groups + (read<std::uint16_t>(cell + i) != 0 ? 1 : 0);
    return found;
}

void activate(const std::int32_t* sums, bool residual, std::uint8_t* output) {
    std::array<std::uint8_t, Convolution::kLanes> bytes{};
    if (residual) std::copy_n(output, bytes.size(), bytes.begin());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const int sum = (sums[i] >> Convolution::kWeightBits) + bytes[i];
        bytes[i] = static_cast<std::uint8_t>(std::clamp(sum, 0, UINT8_MAX));
    }
    std::ranges::copy(bytes, output);
}

#include "engine/network/convolution_loops.inc"

}  // namespace portable

#if defined(__x86_64__)
ZIGGURAT_PUSH_TARGET("avx2,bmi")
namespace avx2 {

using Weight = std::int8_t;
constexpr int kGroup = 2;
constexpr int kOutputs = 16;
constexpr int kTileVectors = 2;

using Words [[gnu::vector_size(32)]] = std::int16_t;
using Sums [[gnu::vector_size(32), gnu::may_alias]] = std::int32_t;

// The first eight outputs have the even lanes, so that widening needs no shuffle.
constexpr int lane_of(int output) { return output % 8 * 2 + output / 8; }

__m256i repeat(const std::uint8_t* group) { return _mm256_set1_epi16(read<std::int16_t>(group)); }

struct Products {
    void add(__m256i inputs, const std::int8_t* weights) {
        lanes +=
            reinterpret_cast<Words>(_mm256_maddubs_epi16(inputs, *reinterpret_cast<const __m256i*>(weights)));
    }

    void add_to(std::int32_t* sums) const {
        const __m256i evens = _mm256_madd_epi16(reinterpret_cast<__m256i>(lanes), _mm256_set1_epi32(1));
        reinterpret_cast<Sums*>(sums)[0] += reinterpret_cast<Sums>(evens);
        reinterpret_cast<Sums*>(sums)[1] += reinterpret_cast<Sums>(lanes) >> 16;
    }

    Words lanes;
};

Survey survey(const std::uint8_t* cell, int inputs) {
    std::uint64_t groups = 0;
    Sums squares{};
    for (int i = inputs - Convolution::kLanes; i >= 0; i -= Convolution::kLanes) {
        const __m256i words = _mm256_cvtepu8_epi16(read<__m128i>(cell + i));
        const auto pairs = reinterpret_cast<Sums>(_mm256_madd_epi16(words, words));
        squares += pairs;
        groups = groups << 8 | static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<__m256>(pairs > 0)));
    }
    squares += __builtin_shufflevector(squares, squares, 4, 5, 6, 7, 0, 1, 2, 3);
    squares += __builtin_shufflevector(squares, squares, 2, 3, 0, 1, 6, 7, 4, 5);
    return {groups, squares[0] + squares[1]};
}

void activate(const std::int32_t* sums, bool residual, std::uint8_t* output) {
    const auto* halves = reinterpret_cast<const Sums*>(sums);
    const __m256i mixed =
        _mm256_packs_epi32(reinterpret_cast<__m256i>(halves[0] >> Convolution::kWeightBits),
                           reinterpret_cast<__m256i>(halves[1] >> Convolution::kWeightBits));
    __m256i words = _mm256_permute4x64_epi64(mixed, 0b11'01'10'00);
    if (residual) words = _mm256_adds_epi16(words, _mm256_cvtepu8_epi16(read<__m128i>(output)));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(output),
                     _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1)));
}

#include "engine/network/convolution_loops.inc"  // NOLINT(readability-duplicate-include)

}  // namespace avx2
ZIGGURAT_POP_TARGET

#elif defined(__wasm_simd128__)
// WebAssembly cannot multiply bytes, so pairs of inputs would gain nothing. Single ones are more often zero.
namespace wasm {

using Weight = std::int16_t;
constexpr int kGroup = 1;
constexpr int kOutputs = 8;
constexpr int kTileVectors = 1;
constexpr int kMostInputs = 64;  // The bits of Survey::nonzero_groups.

// The first four outputs have the even lanes, so that widening needs no shuffle.
constexpr int lane_of(int output) { return output % 4 * 2 + output / 4; }

v128_t repeat(const std::uint8_t* group) { return wasm_i16x8_splat(*group); }

struct Products {
    void add(v128_t inputs, const std::int8_t* weights) {
        lanes = wasm_i16x8_add(lanes, wasm_i16x8_mul(inputs, wasm_v128_load(weights)));
    }

    void add_to(std::int32_t* sums) const {
        auto* halves = reinterpret_cast<v128_t*>(sums);
        halves[0] += (lanes << 16) >> 16;
        halves[1] += lanes >> 16;
    }

    v128_t lanes;
};

Survey survey(const std::uint8_t* cell, int inputs) {
    std::uint64_t groups = 0;
    v128_t squares{};
    for (int i = inputs - Convolution::kLanes; i >= 0; i -= Convolution::kLanes) {
        const v128_t bytes = wasm_v128_load(cell + i);
        for (const v128_t words : {wasm_u16x8_extend_low_u8x16(bytes), wasm_u16x8_extend_high_u8x16(bytes)})
            squares += wasm_i32x4_dot_i16x8(words, words);
        groups = groups << 16 | (wasm_i8x16_bitmask(wasm_i8x16_eq(bytes, v128_t{})) ^ 0xffff);
    }
    return {groups, squares[0] + squares[1] + squares[2] + squares[3]};
}

void activate(const std::int32_t* sums, bool residual, std::uint8_t* output) {
    const auto scaled = [&](int first) { return wasm_v128_load(sums + first) >> Convolution::kWeightBits; };
    v128_t low = wasm_i16x8_narrow_i32x4(scaled(0), scaled(4));
    v128_t high = wasm_i16x8_narrow_i32x4(scaled(8), scaled(12));
    if (residual) {
        low = wasm_i16x8_add_sat(low, wasm_u16x8_load8x8(output));
        high = wasm_i16x8_add_sat(high, wasm_u16x8_load8x8(output + 8));
    }
    wasm_v128_store(output, wasm_u8x16_narrow_i16x8(low, high));
}

#include "engine/network/convolution_loops.inc"  // NOLINT(readability-duplicate-include)

}  // namespace wasm
#endif

}  // namespace

std::vector<VectorUnit> vector_units() {
    std::vector<VectorUnit> found;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512vnni")) found.push_back(VectorUnit::Avx512Vnni);
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) found.push_back(VectorUnit::Avx2);
#elif defined(__wasm_simd128__)
    found.push_back(VectorUnit::WasmSimd);
#endif
    found.push_back(VectorUnit::Portable);
    return found;
}

Convolution::Convolution(int input_channels, std::span<const std::int8_t> weights, VectorUnit vector_unit)
    : inputs(input_channels),
      outputs(static_cast<int>(weights.size()) / kTaps / inputs),
      safe_square_norm(safe_square_norm_of(weights, inputs)) {
    switch (vector_unit) {
#if defined(__x86_64__)
        case VectorUnit::Avx512Vnni:
            pack_for_vnni(*this, weights);
            break;
        case VectorUnit::Avx2:
            avx2::pack(*this, weights);
            break;
#elif defined(__wasm_simd128__)
        case VectorUnit::WasmSimd:
            (inputs <= wasm::kMostInputs ? wasm::pack : portable::pack)(*this, weights);
            break;
#endif
        default:
            portable::pack(*this, weights);
    }
}

}  // namespace ziggurat
