#include "engine/kernel/dfpn/move_order.h"

#include <algorithm>
#include <cmath>
#include <functional>

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr float kEighths = 8;
constexpr float kRarest = 8;

// These are tuned by node counts. The last three are powers, to which odds are raised to scale the work.
constexpr float kCurrentWeight = 1.5F;  // Beside the network's opinion.
constexpr float kNodeWork = 32;
constexpr float kWaitingWork = 64;
constexpr float kOutlookPower = 0.25F;
constexpr float kWinByRarePower = 0.15F;
constexpr float kRefuteRarePower = 0.1F;

float value_logit_of(const MoveOrder& move_order) {
    return static_cast<float>(move_order.value_logit) / kEighths;
}

std::uint32_t work_of(float scale, float exponent) {
    return 1 + static_cast<std::uint32_t>(scale * std::exp(exponent));
}

float policy_cost_of(const MoveOrder& move_order, Cell move) {
    for (int i = 0; i < move_order.count; ++i) {
        if (move_order.cells[i] == move) return static_cast<float>(move_order.policy_costs[i]) / kEighths;
    }
    return move_order.count == 0
               ? 0
               : static_cast<float>(move_order.policy_costs[move_order.count - 1]) / kEighths;
}

// `merit` gives the logarithm of a move's chance, but for a constant.
template <class Merit>
MoveOrder ranked(const Cells& moves, Merit merit) {
    std::array<std::pair<float, Cell>, kMaxCells> merits;
    int count = 0;
    for (const Cell cell : moves) merits[count++] = {merit(cell), cell};
    std::sort(merits.begin(), merits.begin() + count, std::greater());
    MoveOrder move_order{.count = static_cast<std::uint8_t>(std::min(count, MoveOrder::kMoves))};
    for (int i = 0; i < move_order.count; ++i) {
        move_order.cells[i] = merits[i].second;
        move_order.policy_costs[i] =
            static_cast<std::uint8_t>(kEighths * std::min(merits[0].first - merits[i].first, kRarest));
    }
    return move_order;
}

}  // namespace

MoveOrder rank_by_current(SearchState& state, const Cells& moves) {
    if (moves.size() == 1) return {};
    state.measure();
    return ranked(moves, [&](Cell cell) { return std::log(state.circuit().current(cell) + 1e-4F); });
}

MoveOrder rank_again(NetworkInference& inference, const ProofEntry& node) {
    const float value_logit = inference.run(node.key.stones, node.key.mover);
    MoveOrder move_order = ranked(node.candidates, [&](Cell cell) {
        return inference.policy_logit(cell) - kCurrentWeight * policy_cost_of(node.move_order, cell);
    });
    move_order.value_logit = static_cast<std::int8_t>(kEighths * std::clamp(value_logit, -5.0F, 5.0F));
    return move_order;
}

std::optional<Cell> best_of(const MoveOrder& move_order, const Cells& moves) {
    for (int i = 0; i < move_order.count; ++i) {
        if (moves.contains(move_order.cells[i])) return move_order.cells[i];
    }
    return moves.any() ? std::optional(moves.front()) : std::nullopt;
}

int window_size(int candidates) { return 2 + (candidates - 1) / 4; }

ProofNumbers unseen_child(const MoveOrder& move_order, Cell move, int place) {
    const float policy_cost = policy_cost_of(move_order, move);
    const float value_logit = kOutlookPower * value_logit_of(move_order);
    return {.proof = work_of(kNodeWork, value_logit - kRefuteRarePower * policy_cost),
            .disproof = work_of(kNodeWork * (1 + static_cast<float>(place) / 2),
                                kWinByRarePower * policy_cost - value_logit)};
}

std::uint32_t waiting_cost(const MoveOrder& move_order) {
    return work_of(kWaitingWork, kOutlookPower * value_logit_of(move_order));
}

ZIGGURAT_KERNEL_END
