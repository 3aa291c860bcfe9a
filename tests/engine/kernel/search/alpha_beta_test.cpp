#include "engine/kernel/search/alpha_beta.h"

#include <gtest/gtest.h>

#include "tests/support/positions.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr int kWidth = 4;

Score arbitrary_value(const PositionKey& key) { return static_cast<Score>(key.hash() >> 40) % 2001 - 1000; }

std::vector<Cell> first_moves(const Cells& moves) {
    std::vector<Cell> first;
    for (const Cell cell : moves) first.push_back(cell);
    first.resize(kWidth);
    return first;
}

// Every node tries its first few moves to the full depth, so the search is not selective.
class ArbitraryEvaluator final : public Evaluator {
  public:
    explicit ArbitraryEvaluator(int weight) : weight_(weight) {}

    void evaluate(const Cells& moves, SearchEntry& node) override {
        if (root_moves.empty()) root_moves = first_moves(moves);
        node.static_value = arbitrary_value(node.key);
        for (const Cell cell : first_moves(moves)) node.moves[node.move_count++] = {cell, 0};
    }
    bool computes_vcs(int) const override { return false; }
    Plan plan(const SearchEntry&, int, int depth, bool) const override {
        return {true, depth - kPly, depth - kPly};
    }
    Score policy_penalty(const SearchEntry&, int, int) const override { return 0; }
    bool suffices(int had, int wanted) const override { return had == wanted; }
    int static_weight() const override { return weight_; }

    std::vector<Cell> root_moves;

  private:
    int weight_;
};

Score minimax(SearchState& state, Color mover, const std::vector<Cell>& moves, int plies, int weight) {
    Score best = -kUnbounded;
    for (const Cell move : moves) {
        state.play(mover, move);
        state.fill_in();
        Score reply = arbitrary_value({state.stones(), opponent(mover)});
        if (plies > 1) {
            const Score below =
                minimax(state, opponent(mover), first_moves(state.empty()), plies - 1, weight);
            reply = (weight * reply + (16 - weight) * below) >> 4;
        }
        best = std::max(best, -reply);
        state.undo();
    }
    return best;
}

}  // namespace

// The scores of the first iterations, and those of plain minimax.
std::array<std::vector<Score>, 2> scores_by_depth(const Position& position, int weight) {
    constexpr std::size_t kPlies = 5;
    const auto context = std::make_unique<Context>(position.geometry(), Rules{});
    const auto state = std::make_unique<SearchState>(*context, 8 << 20, 1 << 20);
    const auto table = std::make_unique<SearchTable>(1 << 20);
    ArbitraryEvaluator evaluator(weight);
    const std::stop_source stop;
    Budget budget({.stop = stop.get_token()});
    std::array<std::vector<Score>, 2> scores;
    const auto note = [&](const SearchResult& result) {
        scores[0].push_back(static_cast<Score>(std::lround(result.value * kScorePerValue)));
        if (scores[0].size() == kPlies) stop.request_stop();
    };
    AlphaBeta(*state, evaluator, *table, ProofTable(1 << 16), budget)
        .run({.position = position, .mover = Color::Black, .on_progress = note});

    state->reset(stones_of(position));
    state->fill_in();
    while (scores[1].size() < kPlies)
        scores[1].push_back(
            minimax(*state, Color::Black, evaluator.root_moves, 1 + scores[1].size(), weight));
    return scores;
}

ZIGGURAT_KERNEL_END

namespace ziggurat {

TEST(AlphaBeta, GivesTheScoresOfPlainMinimax) {
    for (const char* moves : {"", "e5 f3", "c7 g2 d4 h8", "b2 a3"}) {
        for (const int static_weight : {0, 3}) {
            const auto [pruned, plain] =
                ZIGGURAT_VARIANT::scores_by_depth(after_moves(Geometry(11), moves), static_weight);
            EXPECT_EQ(pruned, plain) << moves;
        }
    }
}

}  // namespace ziggurat
