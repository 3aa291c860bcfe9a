#include "engine/network/convolution.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

namespace ziggurat {
namespace {

using Bytes = std::vector<std::uint8_t>;

// One layer on a board of 4 by 4, with random weights and activations up to the given sizes.
class RandomLayer {
  public:
    RandomLayer(int inputs, int outputs, int most_weight, int most_activation)
        : random_(inputs + outputs), layer_{.inputs = inputs}, outputs_(outputs) {
        for (int i = 0; i < Network::kTaps * inputs * outputs; ++i)
            layer_.weights.push_back(static_cast<std::int8_t>(draw(2 * most_weight) - most_weight));
        for (int i = 0; i < outputs; ++i) layer_.biases.push_back(draw(20'000) - 10'000);
        for (int i = 0; i < kSide * kSide; ++i) places_.push_back((1 + i / kSide) * kStride + i % kSide);
        for (int i = 0; i < kPlaces * inputs; ++i) input_.push_back(draw(most_activation));
        for (int i = 0; i < kPlaces * outputs; ++i) skip_.push_back(draw(most_activation));
    }

    Bytes run(Convolver convolve, bool with_skip) const {
        Bytes output(skip_.size());
        convolve({layer_, layer_.biases, places_, kStride, input_.data(), with_skip ? skip_.data() : nullptr,
                  output.data()});
        return output;
    }

    Bytes plain_sums(bool with_skip) const {
        Bytes output(skip_.size());
        for (const int place : places_) {
            for (int channel = 0; channel < outputs_; ++channel) {
                const int at = place * outputs_ + channel;
                const int whole = (sum(place, channel) >> Network::kWeightBits) + (with_skip ? skip_[at] : 0);
                output[at] = std::clamp(whole, 0, UINT8_MAX);
            }
        }
        return output;
    }

  private:
    static constexpr int kSide = 4;
    static constexpr int kStride = kSide + 1;
    static constexpr int kPlaces = (kSide + 2) * kStride;

    int draw(int most) { return static_cast<int>(random_() % (most + 1)); }

    int sum(int place, int channel) const {
        constexpr std::array kOffsets{-kStride, 1 - kStride, -1, 0, 1, kStride - 1, kStride};
        constexpr int kQuad = Network::kQuad;
        int total = layer_.biases[channel];
        for (int i = 0; i < Network::kTaps * layer_.inputs; ++i) {
            total += layer_.weights[(i / kQuad * outputs_ + channel) * kQuad + i % kQuad] *
                     input_[(place + kOffsets[i / layer_.inputs]) * layer_.inputs + i % layer_.inputs];
        }
        return total;
    }

    std::mt19937 random_;
    Network::Convolution layer_;
    int outputs_;
    std::vector<int> places_;
    Bytes input_;
    Bytes skip_;
};

TEST(Convolution, GivesThePlainSums) {
    for (int outputs = Network::kLanes; outputs <= Network::kMaxChannels; outputs += Network::kLanes) {
        const RandomLayer layer(Network::kInputs, outputs, 30, 60);
        for (const Convolver convolve : convolvers()) {
            for (const bool skip : {false, true})
                EXPECT_EQ(layer.run(convolve, skip), layer.plain_sums(skip));
        }
    }
}

TEST(Convolution, OverflowsAlikeOnEveryCpu) {
    const RandomLayer layer(48, 48, INT8_MAX, UINT8_MAX);
    const Bytes portable = layer.run(convolvers().back(), true);
    ASSERT_NE(portable, layer.plain_sums(true));
    for (const Convolver convolve : convolvers()) EXPECT_EQ(layer.run(convolve, true), portable);
}

}  // namespace
}  // namespace ziggurat
