#include <gtest/gtest.h>

#include "engine/api/game_clock.h"
#include "engine/api/time_management.h"

namespace ziggurat {
namespace {

using enum Color;

class ClockTest : public testing::Test {
  protected:
    void spend(Color color, Seconds time) {
        clock.start_move();
        now += time;
        clock.finish_move(color);
    }
    MoveLimits opening_limits(const MoveCaps& caps = {}) const {
        return move_limits(caps, clock, Position(Geometry(11)), Black);
    }

    // Fills the board, with every move overrunning by all that is allowed. Returns the time each of Black's
    // moves took on the clock of a client that is a little way off.
    std::vector<Seconds> fill_board(int side) {
        constexpr Seconds kLag(0.002);
        std::vector<Seconds> times;
        Position position{Geometry(side)};
        for (Color mover = Black; position.empty_cells().any(); mover = opponent(mover)) {
            const Seconds time = move_limits({}, clock, position, mover).time.value() + kMoveOverhead;
            spend(mover, time);
            if (mover == Black) times.push_back(time + kLag);
            position.place(mover, position.empty_cells().front());
        }
        return times;
    }

    Seconds now{1000};
    GameClock clock{[this] { return now; }};
};

TEST_F(ClockTest, ChargesOnlyTheMoverAndOnlyForThinking) {
    clock.reset({.main = Seconds(60)});
    now += Seconds(30);
    spend(Black, Seconds(5));
    EXPECT_EQ(clock.left(Black), TimeLeft{Seconds(55)});
    EXPECT_EQ(clock.left(White), TimeLeft{Seconds(60)});
    spend(Black, Seconds(100));
    EXPECT_EQ(clock.left(Black), TimeLeft{Seconds(0)});
    EXPECT_EQ(opening_limits().time, Seconds(0));
}

TEST_F(ClockTest, MainTimeRunsOnIntoByoYomi) {
    clock.reset({.main = Seconds(10), .period = Seconds(30), .period_stones = 3});
    spend(Black, Seconds(14));
    EXPECT_EQ(clock.left(Black), (TimeLeft{Seconds(26), 2}));
    spend(Black, Seconds(6));
    EXPECT_EQ(clock.left(Black), (TimeLeft{Seconds(20), 1}));
    spend(Black, Seconds(1));
    EXPECT_EQ(clock.left(Black), (TimeLeft{Seconds(30), 3}));
}

TEST_F(ClockTest, APeriodWithoutStonesIsNoClock) {
    clock.reset({.main = Seconds(10), .period = Seconds(1)});
    spend(Black, Seconds(100));
    EXPECT_EQ(clock.left(Black), std::nullopt);
    EXPECT_EQ(opening_limits().time, Seconds(2));
}

TEST_F(ClockTest, NodesAloneSetNoTime) {
    const MoveLimits limits = opening_limits({.nodes = 500});
    EXPECT_EQ(limits.nodes, 500U);
    EXPECT_EQ(limits.time, std::nullopt);
}

TEST_F(ClockTest, TheTighterOfCapAndClockApplies) {
    EXPECT_EQ(opening_limits({.time = Seconds(5)}).time, Seconds(5));
    clock.reset({.main = Seconds(1800)});
    EXPECT_EQ(opening_limits({.time = Seconds(5)}).time, Seconds(5));
    EXPECT_GT(opening_limits().time, Seconds(30));
    clock.set_left(Black, {Seconds(3)});
    EXPECT_LT(opening_limits({.time = Seconds(5)}).time, Seconds(0.2));
    EXPECT_TRUE(opening_limits({.nodes = 500}).time.has_value());
}

TEST_F(ClockTest, TheClientCanReportAClockThatWasNeverSet) {
    clock.set_left(Black, {Seconds(10), 5});
    EXPECT_GT(opening_limits().time, Seconds(1.5));
    EXPECT_LT(opening_limits().time, Seconds(2));
    EXPECT_EQ(clock.left(White), std::nullopt);
}

TEST_F(ClockTest, AGameThatFillsAnyBoardFitsInTenSeconds) {
    for (int side = 1; side <= kMaxSide; ++side) {
        clock.reset({.main = Seconds(10)});
        Seconds total{};
        for (const Seconds time : fill_board(side)) total += time;
        EXPECT_LT(total, Seconds(10)) << side;
        EXPECT_GT(total, Seconds(side >= 5 ? 8 : 2)) << side;
    }
}

TEST_F(ClockTest, EveryPeriodOfByoYomiIsKeptAndUsed) {
    for (const int stones : {1, 5}) {
        clock.reset({.period = Seconds(2), .period_stones = stones});
        Seconds period{};
        int played = 0;
        for (const Seconds time : fill_board(9)) {
            period += time;
            if (++played % stones != 0) continue;
            EXPECT_LT(period, Seconds(2));
            EXPECT_GT(period, Seconds(1.7));
            period = {};
        }
    }
}

TEST_F(ClockTest, TheMoveThatEndsMainTimeFitsInThePeriod) {
    clock.reset({.main = Seconds(5), .period = Seconds(1), .period_stones = 1});
    Seconds main(5);
    for (const Seconds time : fill_board(11)) {
        EXPECT_LT(time, main + Seconds(1));
        main = std::max(main - time, Seconds(0));
    }
    EXPECT_EQ(main, Seconds(0));
}

}  // namespace
}  // namespace ziggurat
