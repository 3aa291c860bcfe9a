#include "engine/api/training/batches.h"

#include <algorithm>

#include "engine/api/training/sample_file.h"
#include "engine/base/random.h"
#include "engine/base/try.h"
#include "engine/kernel/kernel.h"

namespace ziggurat {

absl::Status TrainingWindow::add(std::string_view frame) {
    ASSIGN_OR_RETURN(const TrainingGame game, parse_frame(frame));
    ++games_;
    double weight = 0;
    for (const TrainingSample& sample : game.samples) weight += sample.weight;
    if (weight == 0) return absl::OkStatus();
    Board& board = boards_[game.side];
    board.frames.emplace_back(frame);
    board.lead.add(game);
    board.running_weight.push_back(weight + (board.running_weight.empty() ? 0 : board.running_weight.back()));
    positions_ += std::ranges::count_if(game.samples, &TrainingSample::searched);
    return absl::OkStatus();
}

TrainingBatch TrainingWindow::draw(int size) {
    const auto board_weight = [](const auto& each) { return each.second.running_weight.back(); };
    auto& [side, board] = *draw_by_weight(boards_, board_weight, random_);
    if (!board.kernel) board.kernel = make_kernel({.geometry = Geometry(side), .memory_bytes = 1 << 20});
    TrainingBatch batch{.side = side};
    for (int i = 0; i < size; ++i) draw_position(board, batch);
    return batch;
}

void TrainingWindow::draw_position(Board& board, TrainingBatch& batch) {
    const auto found =
        std::ranges::lower_bound(board.running_weight, uniform(random_) * board.running_weight.back());
    const TrainingGame game = *parse_frame(board.frames[found - board.running_weight.begin()]);
    const std::size_t chosen =
        draw_by_weight(game.samples, &TrainingSample::weight, random_) - game.samples.begin();

    const Geometry geometry(game.side);
    const Color mover = mover_after(game.opening + chosen);
    const bool turned = random_() % 2 == 1;
    const Position played = game.position_after(game.opening + chosen);
    const Position position = turned ? played.half_turn() : played;
    const std::size_t first = batch.policy.size();
    const auto place_of = [&](Cell cell, bool turn) {
        const Cell seen = turn ? geometry.rotated(cell) : cell;
        return first + index(mover == Color::Black ? seen : geometry.transposed(seen));
    };

    Searcher& searcher = board.kernel->searcher(0);
    std::ranges::copy(searcher.network_inputs(position, mover), std::back_inserter(batch.inputs));
    batch.values.push_back(board.lead.corrected(game.value_targets()[chosen], game.opening + chosen));
    batch.policy.resize(first + geometry.cell_count());
    for (const auto& [cell, chance] : game.samples[chosen].policy)
        batch.policy[place_of(cell, turned)] = static_cast<float>(chance);
    for (const Cell cell : searcher.reduce(position, mover).position.occupied())
        batch.policy[place_of(cell, false)] = -1;
    batch.chains.resize(first + geometry.cell_count());
    for (const Cell cell : game.chain) batch.chains[place_of(cell, turned)] = game.winner == mover ? 1 : -1;
}

}  // namespace ziggurat
