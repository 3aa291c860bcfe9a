#include <gtest/gtest.h>

#include "tests/support/pattern_prover.h"
#include "tests/support/samples.h"

namespace ziggurat {
namespace {

using Kind = Pattern::Kind;

TEST(Patterns, EveryMinedOneIsProved) {
    EXPECT_GT(mined_patterns().size(), 5);
    for (const Pattern& pattern : mined_patterns()) EXPECT_TRUE(holds(pattern)) << picture_of(pattern);
}

TEST(Patterns, EveryCornerOneIsProved) {
    EXPECT_FALSE(corner_patterns().empty());
    for (const Pattern& pattern : corner_patterns()) EXPECT_TRUE(holds(pattern)) << picture_of(pattern);
}

TEST(Patterns, TheirPicturesReadBack) {
    for (const Pattern& pattern : mined_patterns()) {
        for (const Pattern& image : images_of(pattern))
            EXPECT_EQ(read_pattern(image.kind, picture_of(image)), image);
    }
}

TEST(Prover, TellsTrueClaimsFromNearMisses) {
    EXPECT_TRUE(holds(read_pattern(Kind::Inferior, "X X X/ * ./  X")));
    EXPECT_FALSE(holds(read_pattern(Kind::Inferior, "X X X/ * .")));
    EXPECT_FALSE(holds(read_pattern(Kind::Inferior, "X X O/ * ./  X")));
    EXPECT_TRUE(holds(read_pattern(Kind::Inferior, "X . ./ X * ./  X X X")));
    EXPECT_TRUE(holds(read_pattern(Kind::Dominated, "X X X/ * ./  !")));
    EXPECT_FALSE(holds(read_pattern(Kind::Dominated, "X X X/ ! ./  *")));
}

TEST(Prover, ProvesTheProbeTheoremsButNotWithProbe4) {
    for (const Ziggurat& shape : {ziggurats().front(), ziggurats().back()}) {
        PatternProver prover({.own = shape.stones, .region = shape.carrier});
        for (const ProbeTheorem& theorem : shape.conditional) EXPECT_TRUE(prover.proves(theorem));
        EXPECT_TRUE(prover.proves(shape.multi_move));
    }
    const Ziggurat& shape = ziggurats().front();
    PatternProver prover({.own = shape.stones, .region = shape.carrier});
    for (ProbeTheorem theorem : {shape.multi_move, shape.conditional[0]}) {
        theorem.losing |= probes({4});
        EXPECT_FALSE(prover.proves(theorem));
    }
}

// The conjecture that these probes are always inferior gives no pattern.
TEST(Prover, FindsNoProbeDominatedInOpenSpace) {
    const Ziggurat& shape = ziggurats().front();
    LocalGame game(Position(LocalGame::kBoard, {{PatternProver::cells_of(shape.stones), {}}}),
                   PatternProver::cells_of(shape.carrier));
    const auto after = [&](int probe) { return game.value({}, PatternProver::cells_of(probes({probe}))); };
    for (const int probe : {3, 5, 6, 7, 8}) {
        for (const int rival : {1, 2, 4}) EXPECT_FALSE(game.at_most(after(rival), after(probe)));
    }
}

}  // namespace
}  // namespace ziggurat
