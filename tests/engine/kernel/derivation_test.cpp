#include <gtest/gtest.h>

#include <map>

#include "tests/support/samples.h"

namespace ziggurat {
namespace {

Endpoint other_end(const Connection& connection, const Endpoint& end) {
    return connection.from == end ? connection.to : connection.from;
}

void expect_and(const Derivation& step, const Connection& first, const Connection& second) {
    const Connection& result = step.connection;
    EXPECT_TRUE(first.kind == ConnectionKind::Full && second.kind == ConnectionKind::Full);
    const Endpoint middle = other_end(first, result.from);
    EXPECT_EQ(other_end(second, result.to), middle);
    EXPECT_TRUE((first.carrier & second.carrier).subset_of(step.captured));
    CellSet carrier = first.carrier | second.carrier | step.captured;
    if (result.key) {
        EXPECT_EQ(Endpoint(*result.key), middle);
        carrier.insert(*result.key);
    }
    EXPECT_EQ(result.carrier, carrier);
}

void expect_or(const Derivation& step, const std::vector<Derivation>& steps) {
    CellSet carrier = step.captured;
    CellSet common = step.connection.carrier;
    for (const int premise : step.premises) {
        const Connection& semi = steps[premise].connection;
        EXPECT_EQ(semi.kind, ConnectionKind::Semi);
        EXPECT_EQ(other_end(semi, step.connection.from), step.connection.to);
        carrier |= semi.carrier;
        common &= semi.carrier;
    }
    EXPECT_EQ(step.connection.carrier, carrier);
    EXPECT_TRUE(common.subset_of(step.captured));
}

TEST(Derivations, EveryStepFollowsFromEarlierOnes) {
    const Geometry board(7);
    const std::unique_ptr<Kernel> kernel = make_kernel({board});
    Inspector& inspector = kernel->searcher(0).inspector();
    Random random(4);
    std::map<Rule, int> uses;
    int overlaps = 0;
    for (int i = 0; i < 10; ++i) {
        inspector.reset(random_position(board, 42, random));
        const std::vector<Derivation> steps = inspector.derive(kColors[i % 2], {});
        for (std::size_t number = 0; number < steps.size(); ++number) {
            const Derivation& step = steps[number];
            ++uses[step.connection.rule];
            overlaps += static_cast<int>(step.captured.any());
            for (const int premise : step.premises) ASSERT_LT(premise, number);
            if (step.connection.rule == Rule::Or) expect_or(step, steps);
            if (step.connection.rule != Rule::And) continue;
            ASSERT_EQ(step.premises.size(), 2);
            expect_and(step, steps[step.premises[0]].connection, steps[step.premises[1]].connection);
        }
    }
    EXPECT_EQ(uses.size(), 5) << "some rule never fired";
    EXPECT_GT(overlaps, 0);
}

}  // namespace
}  // namespace ziggurat
