#include "engine/network/convolution.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

namespace ziggurat {
namespace {

using Bytes = std::vector<std::uint8_t>;

struct Range {
    int least;
    int most;
};

// Activations drawn below zero become zero.
class RandomLayer {
  public:
    RandomLayer(int rows, int columns, int inputs, int outputs, Range weights, Range activations)
        : random_(inputs + outputs), rows_(rows), columns_(columns), inputs_(inputs), outputs_(outputs) {
        for (int i = 0; i < Convolution::kTaps * inputs * outputs; ++i) weights_.push_back(draw(weights));
        for (int i = 0; i < rows * columns * inputs; ++i) input_.push_back(std::max(0, draw(activations)));
        for (int i = 0; i < rows * columns * outputs; ++i) skip_.push_back(draw({0, 60}));
        // So that even the largest sums show in the bytes of the middle cell.
        for (int i = 0; i < outputs; ++i)
            biases_.push_back(draw({0, 20'000}) - sum(rows / 2, columns / 2, i));
    }

    void expect_plain_sums() const {
        for (const VectorUnit vector_unit : vector_units()) {
            const Convolution layer(inputs_, weights_, vector_unit);
            AlignedVector<std::int32_t> scratch;
            for (const bool skip : {false, true}) {
                Bytes output = skip_;
                layer.run(layer, {rows_, columns_, biases_, input_.data(), output.data(), skip, scratch});
                EXPECT_EQ(output, plain_sums(skip)) << inputs_ << " to " << outputs_;
            }
        }
    }

  private:
    int draw(Range range) {
        return range.least + static_cast<int>(random_() % (range.most - range.least + 1));
    }

    int sum(int row, int column, int channel) const {
        constexpr std::array<std::array<int, 2>, 7> kSteps{
            {{-1, 0}, {-1, 1}, {0, -1}, {0, 0}, {0, 1}, {1, -1}, {1, 0}}};
        int total = 0;
        for (int tap = 0; tap < Convolution::kTaps; ++tap) {
            const int y = row + kSteps[tap][0];
            const int x = column + kSteps[tap][1];
            if (y < 0 || y >= rows_ || x < 0 || x >= columns_) continue;
            for (int i = 0; i < inputs_; ++i) {
                total += weights_[(channel * Convolution::kTaps + tap) * inputs_ + i] *
                         input_[(y * columns_ + x) * inputs_ + i];
            }
        }
        return total;
    }

    Bytes plain_sums(bool with_skip) const {
        Bytes output(skip_.size());
        for (int at = 0; at < std::ssize(output); ++at) {
            const int cell = at / outputs_;
            const int whole = biases_[at % outputs_] + sum(cell / columns_, cell % columns_, at % outputs_);
            output[at] =
                std::clamp((whole >> Convolution::kWeightBits) + (with_skip ? skip_[at] : 0), 0, 255);
        }
        return output;
    }

    std::mt19937 random_;
    int rows_;
    int columns_;
    int inputs_;
    int outputs_;
    std::vector<std::int8_t> weights_;
    std::vector<std::int32_t> biases_;
    Bytes input_;
    Bytes skip_;
};

TEST(Convolution, GivesThePlainSums) {
    for (int channels = 16; channels <= Convolution::kMaxChannels; channels += 16) {
        RandomLayer(4, 5, 32, channels, {-30, 30}, {-60, 60}).expect_plain_sums();
        RandomLayer(5, 3, channels, channels, {-30, 30}, {-2000, 60}).expect_plain_sums();
    }
    RandomLayer(1, 1, 32, 16, {-30, 30}, {0, 60}).expect_plain_sums();
    RandomLayer(1, 6, 32, 16, {-30, 30}, {0, 60}).expect_plain_sums();
    RandomLayer(6, 1, 32, 16, {-30, 30}, {0, 60}).expect_plain_sums();
}

TEST(Convolution, NoSumWraps) {
    for (const Range weights : {Range{-127, 127}, {127, 127}, {-127, -127}, {20, 40}}) {
        for (const Range activations : {Range{0, 255}, {255, 255}, {-3000, 255}, {5, 30}}) {
            for (const int channels : {48, Convolution::kMaxChannels})
                RandomLayer(3, 3, channels, channels, weights, activations).expect_plain_sums();
        }
    }
}

}  // namespace
}  // namespace ziggurat
