#include "engine/strategy/analysis/trivial_cells.h"

#include <algorithm>
#include <optional>
#include <utility>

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
    Shrinker(Solver& solver, Goal goal, std::uint64_t moves, const Limits& limits)
        : solver_(solver), goal_(std::move(goal)), budget_(limits), patience_(kLeastPatience + moves) {}

    // Which cells can go depends on those that went before, so several orders are tried.
    absl::StatusOr<CellSet> smallest_within(const CellSet& support) {
        CellSet best = support;
        for (int round = 0; round < kRounds && !budget_.exhausted(); ++round) {
            ASSIGN_OR_RETURN(const CellSet found, shrink(support, round == 0));
            if (cost(found) < cost(best)) best = found;
        }
        return best;
    }

    // The win that is quickest to prove may lie where it refutes few openings. This tries those that avoid
    // one of its cells.
    absl::StatusOr<CellSet> best_beside(const CellSet& carrier) {
        CellSet best = carrier;
        needed_ = {};
        for (const Cell avoided : carrier) {
            ASSIGN_OR_RETURN(const std::optional<CellSet> other,
                             win_within(goal_.position.empty_cells().without(avoided)));
            if (!other) {
                needed_.insert(avoided);
                continue;
            }
            ASSIGN_OR_RETURN(const CellSet found, shrink(*other, false));
            if (cost(found).first < cost(best).first && found.size() <= carrier.size()) best = found;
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

    // Its proof set.
    absl::StatusOr<std::optional<CellSet>> win_within(const CellSet& cells) {
        if (budget_.exhausted()) return std::nullopt;
        Budget attempt(budget_.share().at_most(patience_));
        ASSIGN_OR_RETURN(const Solution solution,
                         solve_game(solver_, link_game(confined(goal_, cells)), goal_.mover, attempt));
        return solution.winner == goal_.winner ? std::optional(solution.proof) : std::nullopt;
    }

    absl::StatusOr<CellSet> shrink(CellSet carrier, bool first_round) {
        for (CellSet untried = carrier - needed_; untried.any() && !budget_.exhausted(); untried &= carrier) {
            const CellSet fresh = untried & goal_.position.geometry().rotated(carrier);
            const CellSet choice = fresh.any() ? fresh : untried;
            const Cell cell = chance_.any_of(choice);
            untried.erase(cell);
            ASSIGN_OR_RETURN(const std::optional<CellSet> proof, win_within(carrier.without(cell)));
            if (proof) {
                carrier = *proof;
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
    const Goal goal = goal_after_start(strategy);
    Shrinker shrinker(solver, goal, stored_moves(strategy), limits);
    const CellSet support = support_of(strategy) - winner_stones(strategy);
    ASSIGN_OR_RETURN(CellSet carrier, shrinker.smallest_within(support));
    if (wins_from_one_stone(strategy)) {
        ASSIGN_OR_RETURN(carrier, shrinker.best_beside(carrier));
    }
    if (carrier == support) return strategy;
    Budget budget(limits);
    absl::StatusOr<Strategy> smaller = make_strategy(solver, confined(goal, carrier), budget);
    if (absl::IsDeadlineExceeded(smaller.status())) return strategy;
    RETURN_IF_ERROR(smaller.status());
    return checked(with_start_of(strategy, *std::move(smaller)));
}

}  // namespace ziggurat
