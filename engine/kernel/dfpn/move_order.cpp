#include "engine/kernel/dfpn/move_order.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr float kEighths = 8;
constexpr float kMostOdds = 12;  // No odds or chance counts for more than this logarithm.
constexpr float kMostWork = 12;

// These are tuned by node counts. Each is the power of a chance by which the work of a child is scaled: of
// the outcome, of the move's winning if the mover wins, and of its being the hardest to refute if not.
constexpr float kOutcomePower = 0.45F;
constexpr float kWinPower = 0.45F;
constexpr float kRefutationPower = 0.5F;
constexpr float kSurchargePower = 0.17F;

float from_eighths(int eighths) { return static_cast<float>(eighths) / kEighths; }
long in_eighths(float value, float least, float most) {
    return std::lround(kEighths * std::clamp(value, least, most));
}

float policy_cost_of(const MoveOrder& move_order, Cell move) {
    if (move_order.count == 0) return 0;
    int i = 0;
    while (i + 1 < move_order.count && move_order.cells[i] != move) ++i;
    return from_eighths(move_order.policy_costs[i]);
}

// The logarithm of what the work is multiplied by, for the risk that it is in vain.
float risk(float logit) { return kOutcomePower * std::log(1 + std::exp(-logit)); }

std::uint64_t number_of(float work) {
    return 1 + static_cast<std::uint64_t>(ProofNumbers::kPerNode * std::exp(work));
}

float work_of_loss(const MoveOrder& move_order) {
    return from_eighths(move_order.loss_work) + risk(-from_eighths(move_order.value_logit));
}

std::uint64_t refutation_number(float whole_work, float policy_cost) {
    return number_of(whole_work - kRefutationPower * policy_cost);
}

}  // namespace

MoveOrder order_of(const Outlook& outlook, const Cells& moves) {
    std::array<std::pair<float, Cell>, kMaxCells> merits;
    int count = 0;
    for (const Cell cell : moves) merits[count++] = {outlook.policy_logits[index(cell)], cell};
    std::sort(merits.begin(), merits.begin() + count, std::greater());
    float total = 0;
    for (int i = 0; i < count; ++i) total += std::exp(merits[i].first - merits[0].first);

    MoveOrder move_order{
        .count = static_cast<std::uint8_t>(std::min(count, MoveOrder::kMoves)),
        .value_logit = static_cast<std::int8_t>(in_eighths(outlook.value_logit, -kMostOdds, kMostOdds)),
        .win_work = static_cast<std::uint8_t>(in_eighths(outlook.win_work, 0, kMostWork)),
        .loss_work = static_cast<std::uint8_t>(in_eighths(outlook.loss_work, 0, kMostWork)),
        .idle = outlook.idle};
    for (int i = 0; i < move_order.count; ++i) {
        move_order.cells[i] = merits[i].second;
        move_order.policy_costs[i] = static_cast<std::uint8_t>(
            in_eighths(merits[0].first - merits[i].first + std::log(total), 0, kMostOdds));
    }
    return move_order;
}

MoveOrder forced_order(const MoveOrder& before, Cell move) {
    constexpr int kWorkDone = 2;
    return {.cells = {move},
            .count = 1,
            .value_logit = static_cast<std::int8_t>(-before.value_logit),
            .win_work = before.loss_work,
            .loss_work = static_cast<std::uint8_t>(std::max(0, before.win_work - kWorkDone)),
            .idle = before.idle};
}

void sort_by_work(MoveOrder& move_order, const std::array<std::uint64_t, MoveOrder::kMoves>& works) {
    std::array<int, MoveOrder::kMoves> places{};
    std::iota(places.begin(), places.end(), 0);
    std::stable_sort(places.begin(), places.begin() + move_order.count,
                     [&](int a, int b) { return works[a] > works[b]; });
    const MoveOrder before = move_order;
    for (int i = 0; i < move_order.count; ++i) {
        move_order.cells[i] = before.cells[places[i]];
        move_order.policy_costs[i] = before.policy_costs[places[i]];
    }
}

float value_logit_of(const MoveOrder& move_order) { return from_eighths(move_order.value_logit); }

std::optional<Cell> best_of(const MoveOrder& move_order, const Cells& moves) {
    for (int i = 0; i < move_order.count; ++i) {
        if (moves.contains(move_order.cells[i])) return move_order.cells[i];
    }
    return moves.any() ? std::optional(moves.front()) : std::nullopt;
}

int window_size(int candidates) { return 2 + (candidates - 1) / 6; }

ProofNumbers unseen_child(const MoveOrder& move_order, Cell move) {
    const float policy_cost = policy_cost_of(move_order, move);
    return {.proof = refutation_number(work_of_loss(move_order), policy_cost),
            .disproof = number_of(from_eighths(move_order.win_work) +
                                  risk(from_eighths(move_order.value_logit)) + kWinPower * policy_cost)};
}

double surcharge(const MoveOrder& move_order, Cell move) {
    return std::exp(kSurchargePower *
                    (policy_cost_of(move_order, move) - from_eighths(move_order.policy_costs[0])));
}

std::uint64_t waiting_cost(const MoveOrder& move_order, const Cells& waiting) {
    if (waiting.empty()) return 0;
    const float whole = work_of_loss(move_order);
    std::uint64_t cost = 0;
    for (const Cell move : waiting) cost += refutation_number(whole, policy_cost_of(move_order, move));
    return cost;
}

ZIGGURAT_KERNEL_END
