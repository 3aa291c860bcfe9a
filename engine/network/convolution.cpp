// Bytes are multiplied in fours. The products of each two are summed in 16 bits along a run of taps, which
// takes a third fewer instructions than widening them at once. Such a sum would wrap round beyond 8, the
// most that a whole activation can be. Every version wraps and saturates alike.

#include "engine/network/convolution.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/support/target.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace ziggurat {
namespace {

namespace portable {

constexpr std::ptrdiff_t kOutputs = 16;
constexpr int kTileCells = 1;
constexpr int kTileVectors = 3;

// GCC and Clang vectors, for whatever registers there are. A lane is one output's two weights, or their
// products.
using Words [[gnu::vector_size(16), gnu::may_alias]] = std::int16_t;
using Wrapping [[gnu::vector_size(16)]] = std::uint16_t;
constexpr int kWords = 8;

struct Products {
    void add(const std::int8_t* weights, const std::uint8_t* inputs) {
        const int total = inputs[0] + inputs[1] + inputs[2] + inputs[3];
        if (total == 0) return;
        if (total * INT8_MAX > INT16_MAX || std::endian::native != std::endian::little) {
            add_saturating(weights, inputs);
            return;
        }
        const Words evens{inputs[0], inputs[2], inputs[0], inputs[2],
                          inputs[0], inputs[2], inputs[0], inputs[2]};
        const Words odds{inputs[1], inputs[3], inputs[1], inputs[3],
                         inputs[1], inputs[3], inputs[1], inputs[3]};
        for (std::size_t i = 0; i < halves.size(); ++i) {
            const Words pairs = reinterpret_cast<const Words*>(weights)[i];
            const Words firsts = reinterpret_cast<Words>(reinterpret_cast<Wrapping>(pairs) << 8) >> 8;
            halves[i] += reinterpret_cast<Wrapping>(firsts * evens + (pairs >> 8) * odds);
        }
    }

    void add_saturating(const std::int8_t* weights, const std::uint8_t* inputs) {
        for (int i = 0; i < 2 * kOutputs; ++i, weights += 2) {
            const int two = weights[0] * inputs[i % 2 * 2] + weights[1] * inputs[i % 2 * 2 + 1];
            halves[i / kWords][i % kWords] +=
                static_cast<std::uint16_t>(std::clamp(two, INT16_MIN, INT16_MAX));
        }
    }

    int half(int i) const { return static_cast<std::int16_t>(halves[i / kWords][i % kWords]); }

    std::array<Wrapping, 2 * kOutputs / kWords> halves;
};

struct Sums {
    void start(const std::int32_t* biases) { std::copy_n(biases, kOutputs, lanes.begin()); }

    void add(const Products& products) {
        for (int i = 0; i < kOutputs; ++i) lanes[i] += products.half(2 * i) + products.half(2 * i + 1);
    }

    void store(const std::uint8_t* skip, std::uint8_t* output) const {
        for (int i = 0; i < kOutputs; ++i) {
            const int sum = (lanes[i] >> Network::kWeightBits) + (skip != nullptr ? skip[i] : 0);
            output[i] = static_cast<std::uint8_t>(std::clamp(sum, 0, UINT8_MAX));
        }
    }

    std::array<std::int32_t, kOutputs> lanes;
};

#include "engine/network/convolution_tiles.h"

}  // namespace portable

#if defined(__x86_64__)
template <class Value>
Value read(const void* place) {
    Value value{};
    std::memcpy(&value, place, sizeof value);
    return value;
}

ZIGGURAT_PUSH_TARGET("avx2")
namespace avx2 {

constexpr std::ptrdiff_t kOutputs = 8;
constexpr int kTileCells = 4;
constexpr int kTileVectors = 2;
using Wrapping [[gnu::vector_size(32)]] = std::uint16_t;

__m256i load(const void* place) { return _mm256_loadu_si256(static_cast<const __m256i*>(place)); }

struct Products {
    void add(const std::int8_t* weights, const std::uint8_t* inputs) {
        const __m256i repeated = _mm256_set1_epi32(read<std::int32_t>(inputs));
        halves += reinterpret_cast<Wrapping>(_mm256_maddubs_epi16(repeated, load(weights)));
        asm volatile("" : "+x"(halves));  // Or g++ would put the additions off, and run out of registers.
    }

    Wrapping halves;
};

struct Sums {
    void start(const std::int32_t* biases) { lanes = load(biases); }

    void add(const Products& products) {
        lanes = _mm256_add_epi32(
            lanes, _mm256_madd_epi16(reinterpret_cast<__m256i>(products.halves), _mm256_set1_epi16(1)));
    }

    void store(const std::uint8_t* skip, std::uint8_t* output) const {
        __m256i sums = _mm256_srai_epi32(lanes, Network::kWeightBits);
        if (skip != nullptr) sums = _mm256_add_epi32(sums, _mm256_cvtepu8_epi32(_mm_loadu_si64(skip)));
        const __m128i words =
            _mm_packs_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
        _mm_storeu_si64(output, _mm_packus_epi16(words, words));
    }

    __m256i lanes;
};

#include "engine/network/convolution_tiles.h"  // NOLINT(readability-duplicate-include)

}  // namespace avx2
ZIGGURAT_POP_TARGET

ZIGGURAT_PUSH_TARGET("avx512bw")
namespace avx512 {

constexpr std::ptrdiff_t kOutputs = 16;
constexpr int kTileCells = 8;
constexpr int kTileVectors = 3;
using Wrapping [[gnu::vector_size(64)]] = std::uint16_t;

struct Products {
    void add(const std::int8_t* weights, const std::uint8_t* inputs) {
        const __m512i repeated = _mm512_set1_epi32(read<std::int32_t>(inputs));
        halves += reinterpret_cast<Wrapping>(_mm512_maddubs_epi16(repeated, _mm512_loadu_si512(weights)));
        asm volatile("" : "+v"(halves));
    }

    Wrapping halves;
};

// The masked forms stand for the plain ones, of which g++ 12 wrongly warns that they read undefined values.
struct Sums {
    static constexpr __mmask16 kAll = 0xffff;

    void start(const std::int32_t* biases) { lanes = _mm512_loadu_si512(biases); }

    void add(const Products& products) {
        lanes = _mm512_add_epi32(
            lanes, _mm512_madd_epi16(reinterpret_cast<__m512i>(products.halves), _mm512_set1_epi16(1)));
    }

    void store(const std::uint8_t* skip, std::uint8_t* output) const {
        __m512i sums = _mm512_maskz_srai_epi32(kAll, lanes, Network::kWeightBits);
        if (skip != nullptr)
            sums = _mm512_add_epi32(sums, _mm512_maskz_cvtepu8_epi32(kAll, read<__m128i>(skip)));
        sums = _mm512_maskz_max_epi32(kAll, sums, _mm512_setzero_si512());
        _mm_storeu_si128(reinterpret_cast<__m128i*>(output), _mm512_maskz_cvtusepi32_epi8(kAll, sums));
    }

    __m512i lanes;
};

#include "engine/network/convolution_tiles.h"  // NOLINT(readability-duplicate-include)

}  // namespace avx512
ZIGGURAT_POP_TARGET
#endif

}  // namespace

std::vector<Convolver> convolvers() {
    std::vector<Convolver> found;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw")) found.push_back(avx512::convolve);
    if (__builtin_cpu_supports("avx2")) found.push_back(avx2::convolve);
#endif
    found.push_back(portable::convolve);
    return found;
}

}  // namespace ziggurat
