#include "engine/strategist/maker.h"

#include <algorithm>
#include <cmath>

#include "engine/checker/checker.h"
#include "engine/solving/link.h"
#include "engine/strategist/chance.h"
#include "engine/strategist/goals.h"
#include "engine/strategist/offers.h"
#include "engine/strategist/simplify.h"
#include "engine/strategy/pairing.h"
#include "engine/text/try.h"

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

// Turns a goal that holds into nodes. A link is simplified, and then looked up in the workshop, or split in
// two at a group, or else made an OR of semis. Each semi is a key and a smaller link.
class Maker {
  public:
    Maker(Solver& solver, Study& study, Workshop& workshop, Budget& budget, const Chance& chance)
        : solver_(solver),
          study_(study),
          workshop_(workshop),
          adjacency_(workshop.adjacency()),
          budget_(budget),
          chance_(chance) {}

    absl::StatusOr<And> root(const Goal& goal) {
        const std::optional<Subgoal> groups = groups_in_play(goal, adjacency_);
        if (!groups) return And{};
        ASSIGN_OR_RETURN(const Solution solution, ask(link_game(goal), goal.mover));
        if (solution.move) return start_at(goal, *groups, {*solution.move, solution.proof});
        ASSIGN_OR_RETURN(const And node, link(workshop_.tiles() ? goal : confined(goal, solution.proof)));
        return workshop_.keep(node, *groups);
    }

  private:
    // The winner starts.
    absl::StatusOr<And> start_at(const Goal& goal, const Subgoal& groups, const Offer& offer) {
        Goal next = confined(goal, offer.carrier);
        next.position.place(goal.winner, offer.key);
        ASSIGN_OR_RETURN(And node, link(next));
        node.cell = offer.key;
        return workshop_.keep(node, groups);
    }

    absl::StatusOr<And> take(const Offer& offer, const Goal& goal, const Subgoal& groups) {
        if (!offer.made.cell) return start_at(goal, groups, offer);
        return offer.tiles.empty() ? offer.made
                                   : workshop_.keep(workshop_.lay(offer.made, offer.tiles), groups);
    }

    // The loser starts.
    absl::StatusOr<And> link(Goal goal) {
        And pairs;
        for (const CellSet& pair : take_pairs(goal, adjacency_)) pairs.parts.push_back(workshop_.pair(pair));
        const std::optional<Subgoal> groups = groups_in_play(goal, adjacency_);
        if (!groups) return pairs;
        ASSIGN_OR_RETURN(const And rest, link_simplified(goal, *groups));
        return joined(pairs, rest);
    }

    absl::StatusOr<And> link_simplified(const Goal& goal, const Subgoal& groups) {
        const CellSet carrier = goal.position.empty_cells();
        const Workshop::Stock stock = workshop_.find(groups, carrier);
        if (stock.full) return *stock.full;

        if (workshop_.tiles()) {
            const std::vector<Tiles::Chain> chains =
                Tiles::chains(workshop_.tiles()->inside(carrier), groups, carrier);
            if (!chains.empty()) return workshop_.lay({}, chains[chance_.below(chains.size())]);
        }

        budget_.count_node();
        if (solver_.observer()) solver_.observer()(1);
        if (budget_.exhausted()) return out_of_budget();
        if (const std::optional<CellSet> before = cells_before_a_cut(groups, carrier, adjacency_)) {
            Goal first = goal;
            Goal second = goal;
            first.position.place(goal.winner, carrier - *before);
            second.position.place(goal.winner, *before);
            return link_both(first, second, groups);
        }

        study_.reset(goal.position);
        const Routes routes = study_.routes(goal.winner, goal.from, goal.to);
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

        std::vector<Offer> offers;
        for (const Library::Entry* semi : stock.semis) {
            offers.push_back({*semi->node.cell, semi->support, kMadeCost * semi->support.size(), semi->node});
        }
        for (const Links::Semi& semi : routes.direct.semis) {
            offers.push_back({semi.key, semi.carrier, semi.carrier.size() + noise()});
        }
        for (Offer& offer : tiled_offers(workshop_, goal)) {
            offer.cost = kMadeCost * (offer.carrier.size() + noise()) - 1;
            offers.push_back(std::move(offer));
        }
        RETURN_IF_ERROR(complete(offers, goal));
        return choose_among(offers, goal, groups);
    }

    absl::StatusOr<And> link_both(const Goal& first, const Goal& second, const Subgoal& groups) {
        ASSIGN_OR_RETURN(const And one, link(first));
        ASSIGN_OR_RETURN(const And other, link(second));
        return workshop_.keep(joined(one, other), groups);
    }

    // Asks the solver for a reply to each intrusion that spoils all the offers.
    absl::Status complete(std::vector<Offer>& offers, const Goal& goal) {
        CellSet mustplay = goal.position.empty_cells();
        for (const Offer& offer : offers) mustplay &= offer.carrier;
        if (mustplay.empty()) return absl::OkStatus();
        const LinkGame game = link_game(goal);
        while (mustplay.any()) {
            LinkGame attacked = game;
            attacked.position.place(opponent(goal.winner), chance_.any_of(mustplay));
            ASSIGN_OR_RETURN(Solution reply, ask(attacked, goal.winner));
            if (chance_.happens(kOtherReplyChance)) {
                ASSIGN_OR_RETURN(reply, another_reply(attacked, reply));
            }
            offers.push_back(
                {*reply.move, reply.proof, reply.proof.size() + kWorkCost * std::log2(1.0 + reply.work)});
            mustplay &= reply.proof;
        }
        return absl::OkStatus();
    }

    // One that does without a random cell of the first, if there is any.
    absl::StatusOr<Solution> another_reply(LinkGame game, const Solution& first) {
        game.position.place(opponent(game.linker),
                            chance_.happens(1.0 / 3) ? *first.move : chance_.any_of(first.proof));
        const absl::StatusOr<Solution> other = ask(game, game.linker);
        return absl::IsNotFound(other.status()) ? first : other;
    }

    // The dearest offer that is needed is made first, since it often answers other intrusions too.
    absl::StatusOr<And> choose_among(std::vector<Offer> offers, const Goal& goal, const Subgoal& groups) {
        std::ranges::stable_sort(offers, {}, &Offer::cost);
        std::vector<And> branches;
        for (CellSet open = goal.position.empty_cells(); open.any();
             open &= workshop_.support(branches.back())) {
            auto offer = offers.begin();
            CellSet left = open;
            for (; left.intersects(offer->carrier); ++offer) left &= offer->carrier;
            if (!offer->made.cell && chance_.happens(kRoomyChance))
                offer->carrier = goal.position.empty_cells() - left;
            ASSIGN_OR_RETURN(And branch, take(*offer, goal, groups));
            branches.push_back(std::move(branch));
        }
        return workshop_.unite(std::move(branches), groups);
    }

    absl::StatusOr<Solution> ask(const LinkGame& game, Color mover) {
        ASSIGN_OR_RETURN(const Solution solution, solve_game(solver_, game, mover, budget_));
        if (!solution.winner) return out_of_budget();
        if (solution.winner != game.linker) return absl::NotFoundError("the goal cannot be reached");
        return solution;
    }

    double noise() { return kNoise * chance_.fraction(); }

    Solver& solver_;
    Study& study_;
    Workshop& workshop_;
    const Adjacency& adjacency_;
    Budget& budget_;
    Chance chance_;
};

absl::StatusOr<Strategy> make_in(Workshop& workshop, Solver& solver, const Goal& goal, Budget& budget,
                                 const Chance& chance) {
    ASSIGN_OR_RETURN(Kernel* const kernel, solver.kernel_for(goal.position.geometry()));
    ASSIGN_OR_RETURN(const And root,
                     Maker(solver, kernel->worker(0).study(), workshop, budget, chance).root(goal));
    return workshop.finish(goal, root);
}

}  // namespace

absl::StatusOr<Strategy> make_strategy(Solver& solver, const Goal& goal, Budget& budget) {
    const std::optional<Strategy> pairing = crossing_strategy(goal.position, goal.mover);
    if (pairing && goal.wins_the_game() && pairing->goal.winner == goal.winner) return checked(*pairing);
    Workshop workshop(goal.position.geometry());
    ASSIGN_OR_RETURN(Strategy strategy, make_in(workshop, solver, goal, budget, Chance()));
    return checked(std::move(strategy));
}

absl::StatusOr<Strategy> vary_strategy(Solver& solver, const Goal& goal, const Variation& variation,
                                       Budget& budget) {
    Workshop workshop(goal.position.geometry());
    workshop.take_over(variation.old, variation.dropped_part, goal.position.empty_cells());
    return make_in(workshop, solver, goal, budget, Chance(variation.seed));
}

absl::StatusOr<Strategy> checked(Strategy strategy) {
    if (const std::optional<std::string> flaw = find_flaw(strategy)) {
        return absl::InternalError("a fault in ziggurat: the strategy that it made fails, as " + *flaw);
    }
    return strategy;
}

}  // namespace ziggurat
