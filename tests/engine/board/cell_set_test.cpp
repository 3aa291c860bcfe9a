#include "engine/board/cell_set.h"

#include <gtest/gtest.h>

#include <bitset>
#include <random>
#include <vector>

namespace ziggurat {
namespace {

// Every operation against std::bitset, on sets from empty to dense.
template <int Words>
void compare_with_bitset() {
    using Set = BasicCellSet<Words>;
    using Bits = std::bitset<64 * Words>;
    const auto bits_of = [](const Set& set) {
        Bits bits;
        for (int i = 0; i < 64 * Words; ++i) bits[i] = set.contains(static_cast<Cell>(i));
        return bits;
    };
    std::mt19937 random(Words);
    const auto random_cell = [&] { return static_cast<Cell>(random() % Bits().size()); };
    const auto random_set = [&] {
        Set set;
        for (auto n = random() % (1U << random() % 9); n > 0; --n) set.insert(random_cell());
        return set;
    };

    for (int round = 0; round < 192; ++round) {
        const Set a = random_set();
        const Set b = random_set();
        const Bits x = bits_of(a);
        const Bits y = bits_of(b);
        EXPECT_EQ(bits_of(a | b), x | y);
        EXPECT_EQ(bits_of(a & b), x & y);
        EXPECT_EQ(bits_of(a - b), x & ~y);
        EXPECT_EQ(bits_of(a << round % 64), x << round % 64);
        EXPECT_EQ(bits_of(a >> round % 64), x >> round % 64);
        EXPECT_EQ(a == b, x == y);
        EXPECT_EQ(a.empty(), x.none());
        EXPECT_EQ(a.size(), static_cast<int>(x.count()));
        EXPECT_EQ(a.intersects(b), (x & y).any());
        EXPECT_EQ(a.subset_of(b), (x & ~y).none());
        EXPECT_TRUE(Set(CellSet(a)) == a);

        const Cell cell = random_cell();
        EXPECT_EQ(bits_of(a.with(cell)), Bits(x).set(index(cell)));
        EXPECT_EQ(bits_of(a.without(cell)), Bits(x).reset(index(cell)));

        std::vector<Cell> in_order;
        for (int i = 0; i < 64 * Words; ++i) {
            if (x[i]) in_order.push_back(static_cast<Cell>(i));
        }
        EXPECT_EQ(std::vector<Cell>(a.begin(), a.end()), in_order);
        EXPECT_TRUE(a.empty() || a.front() == in_order.front());
    }
}

TEST(CellSet, OneWordAgreesWithBitset) { compare_with_bitset<1>(); }
TEST(CellSet, TwoWordsAgreeWithBitset) { compare_with_bitset<2>(); }
TEST(CellSet, SixWordsAgreeWithBitset) { compare_with_bitset<6>(); }

TEST(CellSet, ALoopMayChangeTheSet) {
    CellSet set{Cell{3}, Cell{200}, Cell{360}};
    int visits = 0;
    for (const Cell cell : set) {
        set.erase(cell);
        set.erase(Cell{360});
        ++visits;
    }
    EXPECT_EQ(visits, 3);
    EXPECT_TRUE(set.empty());
}

}  // namespace
}  // namespace ziggurat
