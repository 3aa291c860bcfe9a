#include "engine/solver/extract/maker.h"

#include <algorithm>
#include <cmath>

#include "engine/base/try.h"
#include "engine/solver/extract/candidate_branches.h"
#include "engine/solver/extract/chance.h"
#include "engine/solver/extract/goals.h"
#include "engine/solver/extract/simplify.h"
#include "engine/solver/link.h"
#include "engine/strategy/checker/checker.h"
#include "engine/strategy/pairing.h"

namespace ziggurat {
namespace {

// An offer costs one for each cell of its carrier, far less if it needs no new part, and more for each
// doubling of the solver's work.
constexpr double kMadeCost = 0.05;
constexpr double kWorkCost = 3;

// In a variation, costs are off by up to this. Now and then a part also gets more room than it needs, since
// known patterns may then do.
constexpr double kNoise = 4;
constexpr double kRoomyChance = 0.2;
constexpr double kOtherReplyChance = 0.9;

And joined(And first, const And& second) {
    first.parts.insert(first.parts.end(), second.parts.begin(), second.parts.end());
    return first;
}

absl::Status out_of_budget() { return absl::DeadlineExceededError("a limit ended the work"); }

// Turns a goal that holds into nodes. A link is simplified, and then looked up in the builder, or split in
// two at a group, or else made an OR of semis. Each semi is a key and a smaller link.
class Maker {
  public:
    Maker(Solver& solver, Inspector& inspector, StrategyBuilder& builder, Budget& budget,
          const Chance& chance)
        : solver_(solver),
          inspector_(inspector),
          builder_(builder),
          adjacency_(builder.adjacency()),
          budget_(budget),
          chance_(chance) {}

    absl::StatusOr<And> root(const Goal& goal) {
        const std::optional<Subgoal> groups = groups_in_play(goal, adjacency_);
        if (!groups) return And{};
        ASSIGN_OR_RETURN(const Solution solution, ask(link_game(goal), goal.mover));
        if (solution.move) return start_at(goal, *groups, {*solution.move, solution.proof});
        ASSIGN_OR_RETURN(const And node, link(builder_.tiles() ? goal : confined(goal, solution.proof)));
        return builder_.keep(node, *groups);
    }

  private:
    // The winner starts.
    absl::StatusOr<And> start_at(const Goal& goal, const Subgoal& groups, const CandidateBranch& candidate) {
        Goal next = confined(goal, candidate.carrier);
        next.position.place(goal.winner, candidate.key);
        ASSIGN_OR_RETURN(And node, link(next));
        node.cell = candidate.key;
        return builder_.keep(node, groups);
    }

    absl::StatusOr<And> take(const CandidateBranch& candidate, const Goal& goal, const Subgoal& groups) {
        if (!candidate.made.cell) return start_at(goal, groups, candidate);
        return candidate.tiles.empty() ? candidate.made
                                       : builder_.keep(builder_.lay(candidate.made, candidate.tiles), groups);
    }

    // The loser starts.
    absl::StatusOr<And> link(Goal goal) {
        And pairs;
        for (const CellSet& pair : take_pairs(goal, adjacency_)) pairs.parts.push_back(builder_.pair(pair));
        const std::optional<Subgoal> groups = groups_in_play(goal, adjacency_);
        if (!groups) return pairs;
        ASSIGN_OR_RETURN(const And rest, link_simplified(goal, *groups));
        return joined(pairs, rest);
    }

    absl::StatusOr<And> link_simplified(const Goal& goal, const Subgoal& groups) {
        const CellSet carrier = goal.position.empty_cells();
        const StrategyBuilder::Stock stock = builder_.find(groups, carrier);
        if (stock.full) return *stock.full;

        if (builder_.tiles()) {
            const std::vector<Tiles::Chain> chains =
                Tiles::chains(builder_.tiles()->inside(carrier), groups, carrier);
            if (!chains.empty()) return builder_.lay({}, chains[chance_.below(chains.size())]);
        }

        budget_.count_nodes();
        if (solver_.observer()) solver_.observer()(1);
        if (budget_.exhausted()) return out_of_budget();
        if (const std::optional<CellSet> before = cells_before_a_cut(groups, carrier, adjacency_)) {
            Goal first = goal;
            Goal second = goal;
            first.position.place(goal.winner, carrier - *before);
            second.position.place(goal.winner, *before);
            return link_both(first, second, groups);
        }

        inspector_.reset(goal.position);
        const Routes routes = inspector_.routes(goal.winner, goal.from, goal.to);
        if (!routes.vias.empty()) {
            const Routes::Via via = std::ranges::min(routes.vias, {}, [](const Routes::Via& each) {
                return std::pair(std::max(each.first.size(), each.second.size()),
                                 (each.first | each.second).size());
            });
            Goal first = confined(goal, via.first);
            Goal second = confined(goal, via.second);
            first.to = second.from = via.stone;
            return link_both(first, second, groups);
        }
        const auto smallest = std::ranges::min_element(routes.direct.fulls, {}, &CellSet::size);
        if (smallest != routes.direct.fulls.end() && *smallest != carrier && !chance_.happens(kRoomyChance))
            return link(confined(goal, *smallest));

        std::vector<CandidateBranch> candidates;
        for (const Library::Entry* semi : stock.semis) {
            candidates.push_back(
                {*semi->node.cell, semi->support, kMadeCost * semi->support.size(), semi->node});
        }
        for (const VcSet::Semi& semi : routes.direct.semis) {
            candidates.push_back({semi.key, semi.carrier, semi.carrier.size() + noise()});
        }
        for (CandidateBranch& candidate : tiled_branches(builder_, goal)) {
            candidate.cost = kMadeCost * (candidate.carrier.size() + noise()) - 1;
            candidates.push_back(std::move(candidate));
        }
        RETURN_IF_ERROR(complete(candidates, goal));
        return choose_among(candidates, goal, groups);
    }

    absl::StatusOr<And> link_both(const Goal& first, const Goal& second, const Subgoal& groups) {
        ASSIGN_OR_RETURN(const And one, link(first));
        ASSIGN_OR_RETURN(const And other, link(second));
        return builder_.keep(joined(one, other), groups);
    }

    // Asks the solver for a reply to each intrusion that spoils all the offers.
    absl::Status complete(std::vector<CandidateBranch>& candidates, const Goal& goal) {
        CellSet mustplay = goal.position.empty_cells();
        for (const CandidateBranch& candidate : candidates) mustplay &= candidate.carrier;
        if (mustplay.empty()) return absl::OkStatus();
        const LinkGame game = link_game(goal);
        while (mustplay.any()) {
            LinkGame attacked = game;
            attacked.position.place(opponent(goal.winner), chance_.any_of(mustplay));
            ASSIGN_OR_RETURN(Solution reply, ask(attacked, goal.winner));
            if (chance_.happens(kOtherReplyChance)) {
                ASSIGN_OR_RETURN(reply, another_reply(attacked, reply));
            }
            candidates.push_back(
                {*reply.move, reply.proof, reply.proof.size() + kWorkCost * std::log2(1.0 + reply.work)});
            mustplay &= reply.proof;
        }
        return absl::OkStatus();
    }

    // A proof that does without a random cell of the first, if there is any.
    absl::StatusOr<Solution> another_reply(LinkGame game, const Solution& first) {
        game.position.place(opponent(game.linker),
                            chance_.happens(1.0 / 3) ? *first.move : chance_.any_of(first.proof));
        const absl::StatusOr<Solution> other = ask(game, game.linker);
        return absl::IsNotFound(other.status()) ? first : other;
    }

    // The dearest offer that is needed is made first, since it often answers other intrusions too.
    absl::StatusOr<And> choose_among(std::vector<CandidateBranch> candidates, const Goal& goal,
                                     const Subgoal& groups) {
        std::ranges::stable_sort(candidates, {}, &CandidateBranch::cost);
        std::vector<And> branches;
        for (CellSet open = goal.position.empty_cells(); open.any();
             open &= builder_.support(branches.back())) {
            auto candidate = candidates.begin();
            CellSet left = open;
            for (; left.intersects(candidate->carrier); ++candidate) left &= candidate->carrier;
            if (!candidate->made.cell && chance_.happens(kRoomyChance))
                candidate->carrier = goal.position.empty_cells() - left;
            ASSIGN_OR_RETURN(And branch, take(*candidate, goal, groups));
            branches.push_back(std::move(branch));
        }
        return builder_.unite(std::move(branches), groups);
    }

    absl::StatusOr<Solution> ask(const LinkGame& game, Color mover) {
        ASSIGN_OR_RETURN(const Solution solution, solve_game(solver_, game, mover, budget_));
        if (!solution.winner) return out_of_budget();
        if (solution.winner != game.linker) return absl::NotFoundError("the goal cannot be reached");
        return solution;
    }

    double noise() { return kNoise * chance_.fraction(); }

    Solver& solver_;
    Inspector& inspector_;
    StrategyBuilder& builder_;
    const Adjacency& adjacency_;
    Budget& budget_;
    Chance chance_;
};

absl::StatusOr<Strategy> make_in(StrategyBuilder& builder, Solver& solver, const Goal& goal, Budget& budget,
                                 const Chance& chance) {
    RETURN_IF_ERROR(solver.prepare(goal.position.geometry()));
    Inspector& inspector = solver.kernel_for(goal.position.geometry()).searcher(0).inspector();
    ASSIGN_OR_RETURN(const And root, Maker(solver, inspector, builder, budget, chance).root(goal));
    return builder.finish(goal, root);
}

}  // namespace

absl::StatusOr<Strategy> make_strategy(Solver& solver, const Goal& goal, Budget& budget) {
    const std::optional<Strategy> pairing = crossing_strategy(goal.position, goal.mover);
    if (pairing && goal.wins_the_game() && pairing->goal.winner == goal.winner) return checked(*pairing);
    StrategyBuilder builder(goal.position.geometry());
    ASSIGN_OR_RETURN(Strategy strategy, make_in(builder, solver, goal, budget, Chance()));
    return checked(std::move(strategy));
}

absl::StatusOr<Strategy> vary_strategy(Solver& solver, const Goal& goal, const Variation& variation,
                                       Budget& budget) {
    StrategyBuilder builder(goal.position.geometry());
    builder.take_over(variation.old, variation.dropped_part, goal.position.empty_cells());
    return make_in(builder, solver, goal, budget, Chance(variation.seed));
}

}  // namespace ziggurat
