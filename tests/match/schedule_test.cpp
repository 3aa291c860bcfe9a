#include "match/schedule.h"

#include <gmock/gmock.h>

#include <map>
#include <set>

namespace ziggurat::match {
namespace {

TEST(Schedule, EachPairingPlaysEachOpeningWithBothColours) {
    for (const int games : {1, 6, 7}) {
        const Schedule schedule({.engines = std::vector<EngineSpec>(4), .games = games});
        ASSERT_EQ(schedule.games(), 6 * games);
        std::map<Pairing, std::set<std::pair<int, int>>> played;
        for (int number = 1; number <= schedule.games(); ++number) {
            const Fixture fixture = schedule.fixture(number);
            EXPECT_NE(fixture.engine(Color::Black), fixture.engine(Color::White));
            EXPECT_LT(fixture.opening, (games + 1) / 2);
            played[fixture.pairing].emplace(fixture.opening, fixture.engine(Color::Black));
        }
        EXPECT_THAT(played, testing::Each(testing::Pair(testing::_, testing::SizeIs(games))));
    }
}

TEST(Schedule, ShardsShareOutWholePairs) {
    const Schedule schedule({.engines = std::vector<EngineSpec>(3), .games = 9});
    for (const int count : {1, 2, 5, 40}) {
        std::map<int, std::set<int>> shards_of_pair;
        int games = 0;
        for (int index = 1; index <= count; ++index) {
            games += schedule.games_in({index, count});
            for (int number = 1; number <= schedule.games(); ++number) {
                if (schedule.in_shard(number, {index, count}))
                    shards_of_pair[schedule.fixture(number).pair].insert(index);
            }
        }
        EXPECT_EQ(games, 27);
        EXPECT_EQ(shards_of_pair.size(), 15);
        EXPECT_THAT(shards_of_pair, testing::Each(testing::Pair(testing::_, testing::SizeIs(1))));
    }
}

}  // namespace
}  // namespace ziggurat::match
