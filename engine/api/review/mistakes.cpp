#include "engine/api/review/mistakes.h"

#include <algorithm>

namespace ziggurat {
namespace {

constexpr double kLeastCost = 0.1;
constexpr double kSureCost = 0.15;

// Unproved, between two stages with one winner. That is far likelier a hard proof than two mistakes.
bool is_gap(const std::vector<Stage>& stages, std::size_t number) {
    return number > 0 && number + 1 < stages.size() && !stages[number].winner && stages[number - 1].winner &&
           stages[number - 1].winner == stages[number + 1].winner;
}

// Whether it is established that the choice to swap this stone or not matters.
bool is_clear_choice(const Stage& stage) {
    const Geometry& geometry = stage.position.geometry();
    return geometry.square() && std::ranges::count(fair_openings(geometry), stage.opening_as_blacks()) == 0;
}

std::optional<Mistake> judge_move(const std::vector<Stage>& stages, std::size_t number) {
    const Stage& before = stages[number];
    const std::optional<Move> played = played_from(stages, number);
    // Under the swap rule a weak first move is deliberate.
    if (!played || !before.best_move() || before.swap == SwapRule::OpponentMaySwap) return std::nullopt;
    if (played == before.best_move() || (played->is_swap() && before.swap_is_best)) return std::nullopt;
    const Stage& after = stages[number + 1];
    const Color color_after = after.follows_swap_of_sides() ? opponent(before.mover) : before.mover;
    const bool proved = before.winner == before.mover && after.winner == opponent(color_after);
    if (proved) return Mistake{number + 1, 1, true};
    // A record with no swap does not say if the rule applied.
    if (before.position.occupied().empty()) return std::nullopt;

    // Both the search before the move and the search after it must find it worse.
    const double left =
        std::max(after.chance_for(color_after), after.winner ? 0 : before.played_chance.value_or(0));
    const double cost = before.chance - left;
    if (!before.winner && played->is_swap() != before.swap_is_best) {
        if (after.winner == color_after || !is_clear_choice(before)) return std::nullopt;
        return Mistake{.stage = number + 1, .cost = std::max(cost, kLeastCost), .against_knowledge = true};
    }
    if (is_gap(stages, number) || is_gap(stages, number + 1)) return std::nullopt;
    // A guess is always less than a proof, so it must at least put the player behind.
    if (before.winner && left > 0.5 - kLeastCost) return std::nullopt;
    return cost >= kLeastCost ? std::optional(Mistake{number + 1, cost}) : std::nullopt;
}

}  // namespace

std::optional<Move> played_from(const std::vector<Stage>& stages, std::size_t number) {
    if (number + 1 == stages.size() || !stages[number + 1].turn) return std::nullopt;
    const Stage& next = stages[number + 1];
    const bool in_turn = (next.mover == stages[number].mover) == next.follows_swap_of_sides();
    return in_turn ? std::optional(next.turn->move) : std::nullopt;
}

std::vector<Mistake> worst_mistakes(const std::vector<Stage>& stages, std::size_t most) {
    std::vector<Mistake> mistakes;
    for (std::size_t number = stages.size(); number-- > 0;) {
        if (const std::optional<Mistake> mistake = judge_move(stages, number)) mistakes.push_back(*mistake);
    }
    // Of equal ones the later come first, so that the losing move is never cut off.
    std::ranges::stable_sort(mistakes, std::greater(), &Mistake::cost);
    mistakes.resize(std::min(mistakes.size(), most));
    return mistakes;
}

void mark_unsure(std::vector<Mistake>& mistakes, const std::vector<Mistake>& suspected) {
    for (Mistake& mistake : mistakes) {
        const auto first = std::ranges::find(suspected, mistake.stage, &Mistake::stage);
        mistake.unsure = !mistake.proved && !mistake.against_knowledge &&
                         (first == suspected.end() || std::min(first->cost, mistake.cost) < kSureCost);
    }
}

}  // namespace ziggurat
