#include "engine/strategy/analysis/trivial_cells.h"

#include <algorithm>

#include "engine/base/try.h"
#include "engine/solver/extract/chance.h"
#include "engine/solver/extract/goals.h"
#include "engine/solver/extract/maker.h"
#include "engine/solver/link.h"
#include "engine/strategy/checker/checker.h"
#include "engine/strategy/measures.h"

namespace ziggurat {
namespace {

// Gives the loser one cell after another, for as long as the solver still finds a win.
class Shrinker {
  public:
    Shrinker(Solver& solver, const Strategy& strategy, const Limits& limits)
        : solver_(solver),
          goal_(goal_after_start(strategy)),
          budget_(limits),
          patience_(kLeastPatience + stored_moves(strategy)) {}

    // Which cells can go depends on those that went before, so several orders are tried.
    absl::StatusOr<CellSet> smallest_within(const CellSet& support) {
        CellSet best = support;
        for (int round = 0; round < kRounds && !budget_.exhausted(); ++round) {
            ASSIGN_OR_RETURN(const CellSet found, shrink(support, round == 0));
            if (cost(found) < cost(best)) best = found;
        }
        return best;
    }

  private:
    static constexpr int kRounds = 8;
    static constexpr std::uint64_t kLeastPatience = 2000;

    // A trivial cell says nothing new about openings if its half turn is one too.
    std::pair<int, int> cost(const CellSet& carrier) const {
        return {(carrier & goal_.position.geometry().rotated(carrier)).size(), carrier.size()};
    }

    absl::StatusOr<CellSet> shrink(CellSet carrier, bool first_round) {
        for (CellSet untried = carrier - needed_; untried.any() && !budget_.exhausted(); untried &= carrier) {
            const CellSet fresh = untried & goal_.position.geometry().rotated(carrier);
            const CellSet choice = fresh.any() ? fresh : untried;
            const Cell cell = chance_.any_of(choice);
            untried.erase(cell);
            Budget attempt(budget_.share().at_most(patience_));
            ASSIGN_OR_RETURN(
                const Solution solution,
                solve_game(solver_, link_game(confined(goal_, carrier.without(cell))), goal_.mover, attempt));
            if (solution.winner == goal_.winner) {
                carrier = solution.proof;
                first_round = false;
            } else if (first_round) {
                needed_.insert(cell);
            }
        }
        return carrier;
    }

    Solver& solver_;
    Goal goal_;
    Budget budget_;
    std::uint64_t patience_;  // Nodes for one cell.
    CellSet needed_;          // Cells that could not go even when all the rest was kept.
    Chance chance_{0};
};

}  // namespace

absl::StatusOr<Strategy> shrink_support(Solver& solver, const Strategy& strategy, const Limits& limits) {
    Shrinker shrinker(solver, strategy, limits);
    const CellSet support = support_of(strategy) - winner_stones(strategy);
    ASSIGN_OR_RETURN(const CellSet carrier, shrinker.smallest_within(support));
    if (carrier == support) return strategy;
    Budget budget(limits);
    absl::StatusOr<Strategy> smaller =
        make_strategy(solver, confined(goal_after_start(strategy), carrier), budget);
    if (absl::IsDeadlineExceeded(smaller.status())) return strategy;
    RETURN_IF_ERROR(smaller.status());
    return checked(with_start_of(strategy, *std::move(smaller)));
}

}  // namespace ziggurat
