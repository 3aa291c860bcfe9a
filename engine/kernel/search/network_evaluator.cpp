#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <span>

#include "engine/kernel/search/evaluator.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// Depths are in eighths of a bit: a move with chance p costs -8 log2(p), and a little more.
constexpr int kLeastCost = 2;
constexpr int kBestMoveCost = 12;  // The most that a move costs once it looks best.
// By how much a move's cost may exceed the depth left, for it still to be evaluated.
constexpr int kOverdraft = 16;
constexpr int kRootOverdraft = 24;
constexpr int kPenaltyDepth = 64;  // At which the penalty for an unlikely move is halved.

}  // namespace

void NetworkEvaluator::evaluate(const Cells& moves, SearchEntry& node) {
    constexpr float kSurest = 12;
    const float value = inference_.run(node.key.stones, node.key.mover);
    node.static_value = static_cast<Score>(kScorePerValue * std::clamp(value, -kSurest, kSurest));

    std::array<std::pair<float, Cell>, kMaxCells> ranked;
    int count = 0;
    for (const Cell cell : moves) ranked[count++] = {inference_.policy_logit(cell), cell};
    const int kept = std::min(count, SearchEntry::kMaxMoves);
    std::nth_element(ranked.begin(), ranked.begin() + kept - 1, ranked.begin() + count, std::greater());
    std::sort(ranked.begin(), ranked.begin() + kept, std::greater());

    float total = 0;
    for (int i = 0; i < kept; ++i) total += std::exp(ranked[i].first - ranked[0].first);
    const float log_total = std::log(total);
    for (int i = 0; i < kept; ++i) {
        const float bits = (log_total + ranked[0].first - ranked[i].first) * std::numbers::log2e_v<float>;
        node.moves[i] = {ranked[i].second, static_cast<std::uint8_t>(std::min(kPly * bits, 255.0F))};
    }
    node.move_count = static_cast<std::uint8_t>(kept);
}

bool NetworkEvaluator::computes_vcs(int depth) const { return depth >= tuning_.connection_depth; }

Evaluator::Plan NetworkEvaluator::plan(const SearchEntry& node, int index, int depth, bool root) const {
    const int cost = kLeastCost + node.moves[index].policy_cost;
    const int full = depth - std::min(cost, kBestMoveCost);
    return {.wanted = index == 0 || cost <= depth + (root ? kRootOverdraft : kOverdraft),
            .first_depth = index == 0 ? full : depth - cost,
            .full_depth = full};
}

// Of many rough values the highest is likely too high, and the more so the less the policy likes its move.
Score NetworkEvaluator::policy_penalty(const SearchEntry& node, int index, int depth) const {
    const int least =
        std::ranges::min(std::span(node.moves).first(node.move_count), {}, &SearchEntry::Move::policy_cost)
            .policy_cost;
    return (node.moves[index].policy_cost - least) * static_cast<int>(tuning_.policy_penalty) *
           kPenaltyDepth / (kPenaltyDepth + depth);
}

int NetworkEvaluator::static_weight() const { return static_cast<int>(tuning_.static_weight); }

ZIGGURAT_KERNEL_END
