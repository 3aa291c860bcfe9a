#include <gtest/gtest.h>

#include "tests/support/samples.h"

namespace ziggurat {
namespace {

TEST(Dispatch, OffersTheNarrowestVariantFirst) {
    for (int side = 1; side <= kMaxSide; ++side) {
        const std::vector<Variant> variants = variants_for(Geometry(side));
        ASSERT_FALSE(variants.empty());
        EXPECT_GE(64 * variants.front().words, side * side);
        EXPECT_TRUE(std::ranges::is_sorted(variants, {}, &Variant::words));
    }
}

// Seeded games then repeat on any CPU.
TEST(Dispatch, InstructionSetsGiveTheSameResults) {
    const Position position = after_moves(Geometry(7), "a3 d4 c3");
    std::optional<Variant> previous;
    std::tuple<Cell, double, std::uint64_t> expected;
    for (const Variant& variant : variants_for(position.geometry())) {
        const std::unique_ptr<Kernel> kernel = variant.make({position.geometry()});
        const SearchResult found = kernel->searcher(0).search({position, Color::White}, {.nodes = 200});
        const std::tuple result{found.move, found.value,
                                kernel->searcher(0).solve(position, Color::White, {}).nodes};
        if (previous && previous->words == variant.words) {
            EXPECT_EQ(result, expected);
        }
        previous = variant;
        expected = result;
    }
}

}  // namespace
}  // namespace ziggurat
