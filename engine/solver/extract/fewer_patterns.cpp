#include "engine/solver/extract/maker.h"

#include <algorithm>

#include "engine/base/try.h"
#include "engine/solver/extract/chance.h"
#include "engine/solver/extract/goals.h"
#include "engine/strategy/analysis/local_patterns.h"
#include "engine/strategy/checker/checker.h"
#include "engine/strategy/pairing.h"

namespace ziggurat {
namespace {

absl::StatusOr<std::size_t> pattern_count(const Strategy& strategy) {
    ASSIGN_OR_RETURN(const LocalPatterns split, split_into_patterns(strategy));
    return split.patterns.size();
}

// A subgoal that a person wrote may name cells beyond its part, which a tile must not. The pairs of a pairing
// may link nothing until they all come together, so they have none.
Strategy with_local_subgoals(Strategy strategy) {
    const std::vector<CellSet> supports = part_supports(strategy);
    for (std::size_t i = 0; i < supports.size(); ++i) {
        Subgoal& subgoal = strategy.parts[i].subgoal;
        for (CellSet& group : subgoal) group &= supports[i];
        if (supports[i].size() == 2 || std::ranges::any_of(subgoal, &CellSet::empty)) subgoal = {};
    }
    return strategy;
}

}  // namespace

// Hill climbing: each round drops a part, and keeps the strategy that results unless it is worse.
absl::StatusOr<Strategy> with_fewer_patterns(Solver& solver, const Strategy& strategy, const Limits& limits) {
    constexpr std::size_t kFailuresPerPattern = 5;
    const Goal goal = confined(goal_after_start(strategy), support_of(strategy));
    Budget budget(limits);
    Strategy best = with_local_subgoals(strategy);
    if (pairs_of(best)) return best;
    if (!has_all_subgoals(best)) {
        ASSIGN_OR_RETURN(best, make_strategy(solver, goal, budget));
    }
    ASSIGN_OR_RETURN(std::size_t fewest, pattern_count(best));
    Chance chance(0);
    std::uint64_t round = 0;
    for (std::size_t failures = 0; failures + kFailuresPerPattern < kFailuresPerPattern * fewest;
         ++failures) {
        const int dropped = chance.below(best.parts.size());
        absl::StatusOr<Strategy> varied = vary_strategy(solver, goal, {best, dropped, ++round}, budget);
        if (absl::IsDeadlineExceeded(varied.status()) || budget.exhausted()) break;
        RETURN_IF_ERROR(varied.status());
        ASSIGN_OR_RETURN(const std::size_t count, pattern_count(*varied));
        if (count > fewest) continue;
        if (count < fewest) failures = 0;
        fewest = count;
        best = *std::move(varied);
    }
    return checked(with_start_of(strategy, std::move(best)));
}

}  // namespace ziggurat
