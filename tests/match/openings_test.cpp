#include "match/openings.h"

#include <gmock/gmock.h>

#include <set>

#include "engine/api/engine.h"
#include "engine/board/game.h"

namespace ziggurat::match {
namespace {

Game after(const Opening& opening) {
    Game game(opening.geometry);
    for (const Move move : opening.moves) EXPECT_TRUE(game.play(game.to_move(), move).ok());
    return game;
}

TEST(Openings, EveryFirstMoveComesOnceAndItsTwinOnlyInTheSecondHalf) {
    const Settings settings{.sizes = {Geometry(5)}, .openings = OpeningKind::All};
    Openings openings(settings);
    CellSet seen;
    for (int number = 0; number < *listed_openings(settings); ++number) {
        const Cell cell = openings.at(number).moves.at(0).cell();
        EXPECT_FALSE(seen.contains(cell));
        EXPECT_EQ(seen.contains(Geometry(5).rotated(cell)), number >= 13);
        seen.insert(cell);
    }
    EXPECT_EQ(seen, Geometry(5).cells());
}

TEST(Openings, RandomOnesAreDistinctAndDependOnTheirNumberAlone) {
    const Settings settings{.sizes = {Geometry(5)}};
    Openings forwards(settings);
    std::set<std::string> lines;
    for (int number = 0; number < 50; ++number) lines.insert(opening_line(forwards.at(number)));
    EXPECT_EQ(lines.size(), 50);
    EXPECT_EQ(Openings(settings).at(31), forwards.at(31));
}

TEST(Openings, RandomOnesLeaveAGameToPlay) {
    const Settings settings{.sizes = {Geometry(1), Geometry(2), Geometry(3), Geometry(5, 1), Geometry(2, 6)},
                            .opening_moves = 9};
    Openings openings(settings);
    for (int number = 0; number < 40; ++number) EXPECT_FALSE(after(openings.at(number)).winner());
}

TEST(Openings, BothColoursWinAFairShareOfTheBalancedOnes) {
    const Settings settings{.sizes = {Geometry(5)}};
    Openings openings(settings);
    Engine engine({.memory_mb = 4});
    int black = 0;
    for (int number = 0; number < 50; ++number) {
        const Position position = after(openings.at(number)).position();
        black += engine.solve(position, Color::White, {})->winner == Color::Black;
    }
    EXPECT_THAT(black, testing::AllOf(testing::Ge(12), testing::Le(38)));
}

}  // namespace
}  // namespace ziggurat::match
