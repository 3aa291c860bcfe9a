#include "engine/api/training/training_game.h"

#include "engine/kernel/kernel.h"

#include <algorithm>
#include <cmath>

namespace ziggurat {
namespace {

// The network hedges, above all because the positions that surprised it are drawn more often. Targets made of
// its searches would pass that on from move to move, until an opening's lead had shrunk to half its size.
float unhedged(float chance) {
    constexpr float kPowerOfOdds = 1.12F;
    const float win = std::pow(chance, kPowerOfOdds);
    return win / (win + std::pow(1 - chance, kPowerOfOdds));
}

}  // namespace

Position TrainingGame::position_after(std::size_t count) const {
    Position position{Geometry(side)};
    for (std::size_t i = 0; i < count; ++i) position.place(mover_after(i), moves[i]);
    return position;
}

std::vector<float> TrainingGame::value_targets() const {
    constexpr float kTraceDecay = 0.85F;
    std::vector<float> targets(samples.size());
    float outcome = mover_after(opening + samples.size() - 1) == winner ? 1 : 0;
    float trace = kTraceDecay;
    for (std::size_t i = samples.size(); i-- > 0;) {
        const float correction = trace * (outcome - unhedged(samples[i].move_value));
        targets[i] = std::clamp(unhedged(samples[i].value) + correction, 0.0F, 1.0F);
        outcome = 1 - targets[i];
        trace = samples[i].searched() ? kTraceDecay : 0;
    }
    return targets;
}

CellSet winning_chain(Searcher& searcher, const Position& position, Color mover) {
    constexpr std::uint64_t kChainNodes = 30;
    const Solution solution = searcher.solve(position, mover, {.nodes = kChainNodes});
    if (!solution.winner) return {};
    const Color winner = *solution.winner;
    Position won = position;
    won.place(winner, searcher.shortest_paths(position, winner, solution.proof));
    return won.chains_from(winner, position.geometry().cells_along(edge_of(winner, 0))) &
           won.chains_from(winner, position.geometry().cells_along(edge_of(winner, 1)));
}

CellSet winning_chain(const TrainingGame& game) {
    return winning_chain(make_kernel({.geometry = Geometry(game.side), .memory_bytes = 1 << 20})->searcher(0),
                         game.position_after(game.moves.size()), mover_after(game.moves.size()));
}

}  // namespace ziggurat
