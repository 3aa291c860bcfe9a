#include "engine/solver/move_order.h"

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

float outlook_of(const Ranking& ranking) { return static_cast<float>(ranking.outlook) / kEighths; }

std::uint32_t work_of(float scale, float exponent) {
    return 1 + static_cast<std::uint32_t>(scale * std::exp(exponent));
}

float rarity_of(const Ranking& ranking, Cell move) {
    for (int i = 0; i < ranking.count; ++i) {
        if (ranking.cells[i] == move) return static_cast<float>(ranking.rarities[i]) / kEighths;
    }
    return ranking.count == 0 ? 0 : static_cast<float>(ranking.rarities[ranking.count - 1]) / kEighths;
}

// `merit` gives the logarithm of a move's chance, but for a constant.
template <class Merit>
Ranking ranked(const Cells& moves, Merit merit) {
    std::array<std::pair<float, Cell>, kMaxCells> merits;
    int count = 0;
    for (const Cell cell : moves) merits[count++] = {merit(cell), cell};
    std::sort(merits.begin(), merits.begin() + count, std::greater());
    Ranking ranking{.count = static_cast<std::uint8_t>(std::min(count, Ranking::kMoves))};
    for (int i = 0; i < ranking.count; ++i) {
        ranking.cells[i] = merits[i].second;
        ranking.rarities[i] =
            static_cast<std::uint8_t>(kEighths * std::min(merits[0].first - merits[i].first, kRarest));
    }
    return ranking;
}

}  // namespace

Ranking rank_by_current(Line& line, const Cells& moves) {
    if (moves.size() == 1) return {};
    line.measure();
    return ranked(moves, [&](Cell cell) { return std::log(line.circuit().current(cell) + 1e-4F); });
}

Ranking rank_again(Predictor& predictor, const ProofEntry& node) {
    const float outlook = predictor.run(node.key.stones, node.key.mover);
    Ranking ranking = ranked(node.candidates, [&](Cell cell) {
        return predictor.policy_logit(cell) - kCurrentWeight * rarity_of(node.ranking, cell);
    });
    ranking.outlook = static_cast<std::int8_t>(kEighths * std::clamp(outlook, -5.0F, 5.0F));
    return ranking;
}

std::optional<Cell> best_of(const Ranking& ranking, const Cells& moves) {
    for (int i = 0; i < ranking.count; ++i) {
        if (moves.contains(ranking.cells[i])) return ranking.cells[i];
    }
    return moves.any() ? std::optional(moves.front()) : std::nullopt;
}

int window_size(int candidates) { return 2 + (candidates - 1) / 4; }

ProofNumbers unseen_child(const Ranking& ranking, Cell move, int place) {
    const float rarity = rarity_of(ranking, move);
    const float outlook = kOutlookPower * outlook_of(ranking);
    return {
        .win = work_of(kNodeWork, outlook - kRefuteRarePower * rarity),
        .loss = work_of(kNodeWork * (1 + static_cast<float>(place) / 2), kWinByRarePower * rarity - outlook)};
}

std::uint32_t waiting_cost(const Ranking& ranking) {
    return work_of(kWaitingWork, kOutlookPower * outlook_of(ranking));
}

ZIGGURAT_KERNEL_END
