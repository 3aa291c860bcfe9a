#include "engine/kernel/search/gumbel_self_play.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "engine/types/self_play_recipe.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

double chance_of(double value) { return (1 + value) / 2; }

double prior_logit(const GraphEdge& edge) { return recipe::kPolicyMemory * std::log(edge.prior); }

double value_bonus(double value) {
    return recipe::kMostValueBonus * std::tanh(logit_of_value(value) / recipe::kExactLogOdds);
}

double improved_logit(const GraphNode& root, const GraphEdge& edge) {
    return prior_logit(edge) +
           value_bonus((double{edge.value} * edge.visits + recipe::kPriorVisits * root.value) /
                       (edge.visits + recipe::kPriorVisits));
}

double divergence(double chance, double expected) {
    return chance > 0 ? chance * std::log(chance / std::max(expected, 1e-6)) : 0;
}

void set_policy_target(const GraphNode& root, TrainingMove& move) {
    double prior_total = 0;
    double total = 0;
    for (const GraphEdge& edge : root.edges) {
        prior_total += std::exp(prior_logit(edge));
        total += move.policy.emplace_back(CellScore{edge.cell, std::exp(improved_logit(root, edge))}).score;
    }
    for (std::size_t i = 0; i < root.edges.size(); ++i) {
        move.policy[i].score /= total;
        move.surprise += divergence(move.policy[i].score, std::exp(prior_logit(root.edges[i])) / prior_total);
    }
    std::erase_if(move.policy, [](const CellScore& each) { return each.score < recipe::kLeastChance; });
}

double value_surprise(double chance, const GraphNode& root) {
    const double expected = chance_of(root.static_value);
    return recipe::kValueSurpriseWeight *
           (divergence(chance, expected) + divergence(1 - chance, 1 - expected));
}

}  // namespace

TrainingMove GumbelSelfPlay::run() {
    std::vector<Draw> draws;
    if (request_.thorough) {
        draws = draw(search_.root());
        halve(draws);
    } else {
        visit_until({}, request_.nodes);
    }

    GraphNode root = search_.root();
    if (root.winner) return {.winner = root.winner, .value = root.winner == root.key.mover ? 1.0 : 0.0};
    // The best is the most visited, unless a move with a fair number of visits has proved better since.
    const std::uint32_t most = std::ranges::max(root.edges, {}, &GraphEdge::visits).visits;
    const GraphEdge best = std::ranges::max(root.edges, {}, [&](const GraphEdge& edge) {
        return edge.visits > 0 && edge.visits >= most / 3 ? improved_logit(root, edge) : -HUGE_VAL;
    });
    const GraphEdge* played = nullptr;
    if (!draws.empty())
        played =
            root.edge_for(draws[uniform() < recipe::kExplorationRate ? random_() % draws.size() : 0].cell);
    if (played == nullptr || played->visits == 0) played = &best;

    const auto chance_after = [&](const GraphEdge& edge) {
        return chance_of(edge.visits > 0 ? edge.value : root.value);
    };
    TrainingMove move{.cell = played->cell, .value = chance_after(best), .move_value = chance_after(*played)};
    set_policy_target(root, move);
    move.surprise = std::max(0.0, move.surprise) + value_surprise(move.value, root);
    return move;
}

// Strictly between 0 and 1. The library's distributions differ from one system to the next.
double GumbelSelfPlay::uniform() { return (static_cast<double>(random_() >> 12) + 0.5) * 0x1p-52; }

// A draw without replacement from the policy, and the suggested move if it is worth playing at all.
std::vector<GumbelSelfPlay::Draw> GumbelSelfPlay::draw(const GraphNode& root) {
    std::vector<std::pair<double, Draw>> ranked;
    for (const GraphEdge& edge : root.edges) {
        const double noise = -std::log(-std::log(uniform()));
        ranked.push_back({prior_logit(edge) + noise, {edge.cell, noise}});
    }
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, Draw>::first);
    std::vector<Draw> draws;
    for (const auto& [score, each] : ranked) {
        const bool near = draws.size() < recipe::kMostDrawn && score > ranked[0].first - recipe::kReach;
        if (draws.size() < recipe::kFewestDrawn || near || each.cell == request_.suggestion)
            draws.push_back(each);
    }
    return draws;
}

// Leaves the best in front. The suggested move stays in for every round.
void GumbelSelfPlay::halve(std::vector<Draw>& draws) {
    const std::uint64_t nodes =
        request_.nodes * std::clamp<std::size_t>(draws.size(), recipe::kMostDrawn / 2, recipe::kMostDrawn) /
        recipe::kMostDrawn;
    for (int round = 0; round < recipe::kHalvingRounds; ++round) {
        const std::span rivals =
            std::span(draws).first(std::min(draws.size(), std::max<std::size_t>(2, draws.size() >> round)));
        std::vector<Draw> visited(rivals.begin(), rivals.end());
        std::ranges::copy_if(std::span(draws).subspan(rivals.size()), std::back_inserter(visited),
                             [&](const Draw& each) { return each.cell == request_.suggestion; });
        visit_until(visited, nodes * (round + 1) / recipe::kHalvingRounds);
        GraphNode root = search_.root();
        std::ranges::stable_sort(rivals, std::greater(), [&](const Draw& each) {
            const GraphEdge* edge = root.edge_for(each.cell);
            return edge == nullptr ? -HUGE_VAL : improved_logit(root, *edge) + each.gumbel_noise;
        });
    }
}

// The draws take turns. With none, PUCT chooses.
void GumbelSelfPlay::visit_until(std::span<const Draw> draws, std::uint64_t nodes) {
    // A visit may cost no node, as when the position or the move has been proved.
    for (std::uint64_t turns = 0; turns < 2 * request_.nodes && !budget_.interrupted();
         turns += std::max<std::size_t>(1, draws.size())) {
        if (draws.empty()) search_.visit();
        for (const Draw& each : draws) search_.visit(each.cell);
        if (budget_.nodes() >= nodes) return;
    }
}

ZIGGURAT_KERNEL_END
