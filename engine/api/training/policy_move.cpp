#include "engine/api/training/policy_move.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "engine/base/random.h"
#include "engine/kernel/kernel.h"
#include "engine/types/self_play_recipe.h"

namespace ziggurat {
namespace {

// Draws by the square of each move's chance, and takes that move out.
Cell take_likely_move(std::vector<CellScore>& policy, std::mt19937_64& random) {
    const auto drawn = draw_by_weight(
        policy, [](const CellScore& move) { return move.score * move.score; }, random);
    const Cell cell = drawn->cell;
    policy.erase(drawn);
    return cell;
}

}  // namespace

PolicyMove policy_move(Searcher& searcher, const Position& position, Color mover, Prediction now,
                       std::mt19937_64& random) {
    const double enough = std::min(now.win_chance - recipe::kMistake, 0.5);
    std::optional<PolicyMove> best;
    for (int i = 0; i < recipe::kMostPolicyDraws && !now.policy.empty(); ++i) {
        const Cell cell = take_likely_move(now.policy, random);
        Prediction after = searcher.predict(position.with(mover, cell), opponent(mover));
        if (!best || after.win_chance < best->after.win_chance) best = {cell, std::move(after)};
        if (1 - best->after.win_chance >= enough) break;
    }
    return std::move(best).value();
}

}  // namespace ziggurat
