#include "engine/solver/extract/library.h"

#include <gmock/gmock.h>

#include "tests/support/positions.h"

namespace ziggurat {
namespace {

// Each entry is known by the number of its part.
TEST(Library, KeepsTheNewestAndTheLargestWhenItIsFull) {
    constexpr int kEntries = 3000;
    constexpr int kLarge = 7;
    const Geometry board(5);
    const Subgoal ends{cells_named(board, "a1"), cells_named(board, "b1")};
    Library library(board, 2);
    for (int number = 0; number < kEntries; ++number)
        library.add({{.parts = {number}}, cells_named(board, number == kLarge ? "a1 b1 c1" : "a1 b1"), ends});

    const auto numbers_in = [&](const CellSet& carrier) {
        std::vector<int> numbers;
        for (const Library::Entry* entry : library.find(ends, carrier))
            numbers.push_back(entry->node.parts[0]);
        return numbers;
    };
    EXPECT_THAT(numbers_in(board.cells()), testing::SizeIs(testing::Le(512)));
    EXPECT_THAT(numbers_in(board.cells()), testing::IsSupersetOf({kLarge, kEntries - 100, kEntries - 1}));
    EXPECT_THAT(numbers_in(ends[0] | ends[1]), testing::Not(testing::Contains(kLarge)));
}

}  // namespace
}  // namespace ziggurat
