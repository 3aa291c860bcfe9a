// The expected values were computed apart from this code: intervals with Python's statistics module from
// lists of pair scores, and likelihoods by a direct search over distributions, with no multiplier.

#include "match/statistics.h"

#include <gtest/gtest.h>

#include <cmath>

#include "match/standings.h"

namespace ziggurat::match {
namespace {

void expect_elo(const PairCounts& pairs, const Estimate& expected) {
    const Estimate elo = elo_of(estimate_score(pairs).value());
    EXPECT_NEAR(elo.value, expected.value, 1e-5);
    EXPECT_NEAR(elo.low, expected.low, 1e-5);
    EXPECT_NEAR(elo.high, expected.high, 1e-5);
}

TEST(Statistics, EloAndItsInterval) {
    expect_elo({5, 20, 25}, {147.190714, 76.297693, 232.191416});
    expect_elo({300, 1000, 310}, {2.158013, -8.289330, 12.609261});
    expect_elo({12, 7, 1}, {-214.847674, -389.910678, -104.358321});
    EXPECT_FALSE(estimate_score({0, 0, 0}));
}

TEST(Statistics, PairsThatAllEndAlikeDoNotMakeTheScoreCertain) {
    const Estimate sweep = estimate_score({0, 0, 10}).value();
    EXPECT_NEAR(sweep.low, 0.691503, 1e-6);
    EXPECT_EQ(elo_of(sweep).high, HUGE_VAL);
    EXPECT_NEAR(estimate_score({0, 10, 0})->high, 0.654249, 1e-6);
    EXPECT_NEAR(estimate_score({10, 0, 0})->high, 1 - 0.691503, 1e-6);
}

TEST(Statistics, LogLikelihoodRatio) {
    EXPECT_NEAR(log_likelihood_ratio({10, 50, 25}, {0, 50}), 3.195757, 1e-5);
    EXPECT_NEAR(log_likelihood_ratio({300, 1000, 310}, {0, 10}), -0.999439, 1e-5);
    EXPECT_NEAR(log_likelihood_ratio({40, 100, 20}, {-20, 20}), -6.097571, 1e-5);
    EXPECT_NEAR(log_likelihood_ratio({0, 12, 9}, {0, 50}), 2.804686, 1e-5);
    EXPECT_NEAR(log_likelihood_ratio({0, 30, 0}, {0, 50}), -4.618422, 1e-5);
    EXPECT_NEAR(log_likelihood_ratio({0, 0, 22}, {0, 50}), 2.939000, 1e-5);
    EXPECT_DOUBLE_EQ(kSprtBound, std::log(0.95 / 0.05));
}

TEST(Statistics, TheTestTakesPairsInTheOrderOfTheSchedule) {
    Standings standings({.engines = std::vector<EngineSpec>(2), .games = 200, .sprt = Sprt{0, 50}});
    // The first engine wins the first 46 games and loses the rest, which are stored sooner.
    for (int number = 200; number > 0; --number) {
        EXPECT_FALSE(standings.decided());
        standings.add(
            {.number = number, .winner = (number % 2 == 1) == (number <= 46) ? Color::Black : Color::White});
    }
    EXPECT_EQ(standings.sprt()->verdict, Verdict::H1);
    EXPECT_EQ(standings.engines()[0].total.pairs, (PairCounts{77, 0, 23}));
    EXPECT_EQ(standings.engines()[1].against[0].pairs, (PairCounts{23, 0, 77}));
}

}  // namespace
}  // namespace ziggurat::match
