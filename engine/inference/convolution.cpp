#include "engine/inference/convolution.h"

#include <algorithm>
#include <array>
#include <cstring>

#if ZIGGURAT_AVX2
#include <immintrin.h>
#endif

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr int kOutputs = Network::kLanes;
constexpr int kBatch = ConvolutionJob::kBatch;

// Sums for 16 output channels of one cell. Both versions wrap round on overflow and saturate alike.
#if ZIGGURAT_AVX2
class Sums {
  public:
    struct Weights {
        explicit Weights(const std::int16_t* pairs) : low(load(pairs)), high(load(pairs + kOutputs)) {}
        __m256i low;
        __m256i high;
    };

    explicit Sums(const std::int32_t* biases) : low_(load(biases)), high_(load(biases + kOutputs / 2)) {}

    void add(const Weights& weights, const std::int16_t* two_inputs) {
        std::int32_t pair = 0;
        std::memcpy(&pair, two_inputs, sizeof pair);
        const __m256i inputs = _mm256_set1_epi32(pair);
        low_ = _mm256_add_epi32(low_, _mm256_madd_epi16(inputs, weights.low));
        high_ = _mm256_add_epi32(high_, _mm256_madd_epi16(inputs, weights.high));
    }

    void store(const std::int16_t* skip, std::int16_t* output) const {
        const __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(low_, Network::kWeightBits),
                                                  _mm256_srai_epi32(high_, Network::kWeightBits));
        __m256i sums = _mm256_permute4x64_epi64(packed, 0b11'01'10'00);  // Packing interleaved the halves.
        if (skip != nullptr) sums = _mm256_adds_epi16(sums, load(skip));
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(output),
                            _mm256_max_epi16(sums, _mm256_setzero_si256()));
    }

  private:
    static __m256i load(const void* place) { return _mm256_loadu_si256(static_cast<const __m256i*>(place)); }

    __m256i low_;
    __m256i high_;
};
#else
class Sums {
  public:
    using Weights = const std::int16_t*;

    explicit Sums(const std::int32_t* biases) { std::copy_n(biases, kOutputs, sums_.begin()); }

    void add(Weights pairs, const std::int16_t* two_inputs) {
        if ((two_inputs[0] | two_inputs[1]) == 0) return;
        for (int i = 0; i < kOutputs; ++i) {
            sums_[i] +=
                static_cast<std::uint32_t>(pairs[2 * i] * two_inputs[0] + pairs[2 * i + 1] * two_inputs[1]);
        }
    }

    void store(const std::int16_t* skip, std::int16_t* output) const {
        for (int i = 0; i < kOutputs; ++i) {
            const int sum =
                std::clamp(static_cast<std::int32_t>(sums_[i]) >> Network::kWeightBits, INT16_MIN, INT16_MAX);
            output[i] =
                static_cast<std::int16_t>(std::clamp(sum + (skip != nullptr ? skip[i] : 0), 0, INT16_MAX));
        }
    }

  private:
    std::array<std::uint32_t, kOutputs> sums_{};
};
#endif

// Four cells share each load of the weights. The sanitizers would make this loop twenty times slower.
__attribute__((no_sanitize("address", "thread", "undefined"))) void convolve_batch(const ConvolutionJob& job,
                                                                                   const int* places,
                                                                                   int channel) {
    const std::ptrdiff_t inputs = job.layer.inputs;
    const std::int16_t* pairs = job.layer.weights.data() + channel * Network::kTaps * inputs;
    const Sums start(job.biases.data() + channel);
    std::array<Sums, kBatch> sums{start, start, start, start};
    const std::array<std::ptrdiff_t, 3> run_starts{-job.stride, -1, job.stride - 1};
    for (int run = 0; run < 3; ++run) {
        std::array<const std::int16_t*, kBatch> taps{};
        for (int i = 0; i < kBatch; ++i) taps[i] = job.input + (places[i] + run_starts[run]) * inputs;
        const std::ptrdiff_t length = (run == 1 ? 3 : 2) * inputs;
#pragma GCC unroll 2
        for (std::ptrdiff_t k = 0; k < length; k += 2, pairs += 2 * kOutputs) {
            const Sums::Weights weights(pairs);
#pragma GCC unroll 4
            for (int i = 0; i < kBatch; ++i) sums[i].add(weights, taps[i] + k);
        }
    }
#pragma GCC unroll 4
    for (int i = 0; i < kBatch; ++i) {
        const std::size_t offset = places[i] * job.biases.size() + channel;
        sums[i].store(job.skip != nullptr ? job.skip + offset : nullptr, job.output + offset);
    }
}

}  // namespace

void convolve(const ConvolutionJob& job) {
    for (int channel = 0; channel < std::ssize(job.biases); channel += kOutputs) {
        for (std::size_t i = 0; i < job.places.size(); i += kBatch)
            convolve_batch(job, &job.places[i], channel);
    }
}

ZIGGURAT_KERNEL_END
