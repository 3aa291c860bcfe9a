#include "engine/strategist/fewer_patterns.h"

#include <random>

#include "engine/strategist/local_patterns.h"
#include "engine/strategist/remake.h"
#include "engine/text/try.h"

namespace ziggurat {
namespace {

absl::StatusOr<std::size_t> pattern_count(const Strategy& strategy) {
    ASSIGN_OR_RETURN(const LocalPatterns split, split_into_patterns(strategy));
    return split.patterns.size();
}

}  // namespace

// Hill climbing: each round drops a part, and keeps the strategy that results unless it is worse.
absl::StatusOr<Strategy> with_fewer_patterns(Solver& solver, const Strategy& strategy, const Limits& limits) {
    constexpr std::size_t kFailuresPerPattern = 5;
    const Goal goal = goal_after_start(strategy);
    Budget budget(limits);
    Strategy best = strategy;
    if (!has_all_subgoals(best)) {
        ASSIGN_OR_RETURN(best, make_strategy(solver, goal, budget));
    }
    ASSIGN_OR_RETURN(std::size_t fewest, pattern_count(best));
    std::mt19937_64 random;
    for (std::size_t failures = 0; failures + kFailuresPerPattern < kFailuresPerPattern * fewest;
         ++failures) {
        const auto dropped = static_cast<int>(random() % best.parts.size());
        absl::StatusOr<Strategy> varied = vary_strategy(solver, goal, {best, dropped, random()}, budget);
        if (absl::IsDeadlineExceeded(varied.status()) || budget.exhausted()) break;
        RETURN_IF_ERROR(varied.status());
        ASSIGN_OR_RETURN(const std::size_t count, pattern_count(*varied));
        if (count > fewest) continue;
        if (count < fewest) failures = 0;
        fewest = count;
        best = *std::move(varied);
    }
    return in_place_of(strategy, std::move(best));
}

}  // namespace ziggurat
