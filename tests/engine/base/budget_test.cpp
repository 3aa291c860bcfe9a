#include "engine/base/budget.h"

#include <gtest/gtest.h>

namespace ziggurat {
namespace {

TEST(Budget, AShareCountsAgainstEveryBudgetAboveIt) {
    Budget whole({.nodes = 100});
    Budget half(whole.share(0.5));
    Budget task(half.share().at_most(10));
    task.count_nodes(10);
    EXPECT_TRUE(task.exhausted());
    EXPECT_EQ(half.share().nodes, 40);
    EXPECT_EQ(whole.share().nodes, 90);
    EXPECT_FALSE(whole.exhausted());
}

TEST(Budget, AShareOfNoLimitHasNone) {
    Budget endless;
    EXPECT_FALSE(Budget(endless.share(0.5)).limited());
    EXPECT_TRUE(Budget(endless.share().at_most(Seconds(1))).limited());
}

}  // namespace
}  // namespace ziggurat
