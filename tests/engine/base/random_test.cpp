#include "engine/base/random.h"

#include <gmock/gmock.h>

#include <array>
#include <functional>

namespace ziggurat {
namespace {

TEST(Random, EachItemIsDrawnAsOftenAsItsWeight) {
    const std::array<double, 5> weights{0, 3, 0, 1, 0};
    std::array<int, 5> counts{};
    std::mt19937_64 random(1);
    for (int i = 0; i < 4000; ++i)
        ++counts.at(draw_by_weight(weights, std::identity(), random) - weights.begin());
    EXPECT_NEAR(counts[1], 3000, 100);
    EXPECT_EQ(counts[1] + counts[3], 4000);
}

TEST(Random, AnItemIsDrawnEvenIfNoneHasWeight) {
    const std::array<double, 2> weights{};
    std::mt19937_64 random(1);
    EXPECT_NE(draw_by_weight(weights, std::identity(), random), weights.end());
}

}  // namespace
}  // namespace ziggurat
