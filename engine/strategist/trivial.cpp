#include "engine/strategist/trivial.h"

#include <algorithm>

#include "engine/solving/link.h"
#include "engine/strategist/chance.h"
#include "engine/strategist/goals.h"
#include "engine/strategist/maker.h"
#include "engine/strategy/measures.h"
#include "engine/text/try.h"

namespace ziggurat {
namespace {

CellSet winner_stones(const Strategy& strategy) {
    const CellSet& stones = strategy.goal.position.stones(strategy.goal.winner);
    return strategy.root.cell ? stones.with(*strategy.root.cell) : stones;
}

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
            Budget attempt(budget_.share(1).at_most(patience_));
            ASSIGN_OR_RETURN(
                const Solution solution,
                solve_game(solver_, link_game(confined(goal_, carrier.without(cell))), goal_.mover, attempt));
            budget_.charge(attempt.nodes());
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

CellSet trivial_cells(const Strategy& strategy) {
    return strategy.goal.position.empty_cells() - support_of(strategy);
}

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

bool wins_from_one_stone(const Strategy& strategy) {
    return strategy.goal.wins_the_game() && strategy.goal.position.geometry().square() &&
           winner_stones(strategy).size() == 1;
}

absl::Status refute_openings(const Strategy& strategy, const RefutationSink& sink) {
    const Geometry& geometry = strategy.goal.position.geometry();
    Strategy white = strategy;
    white.root.cell = winner_stones(strategy).front();
    if (strategy.goal.winner == Color::Black) {
        white = moved(std::move(white), [&](Cell cell) { return geometry.transposed(cell); });
    }
    Strategy turned = moved(white, [&](Cell cell) { return geometry.rotated(cell); });
    const CellSet support = support_of(white);
    for (const Cell opening : geometry.cells() - (support & geometry.rotated(support))) {
        Strategy& refutation = support.contains(opening) ? turned : white;
        refutation.goal = {Position(geometry).with(Color::Black, opening), Color::White, Color::White};
        ASSIGN_OR_RETURN(refutation, checked(std::move(refutation)));
        RETURN_IF_ERROR(sink(opening, refutation));
    }
    return absl::OkStatus();
}

}  // namespace ziggurat
