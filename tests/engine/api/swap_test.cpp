#include "engine/api/swap.h"

#include <gtest/gtest.h>

#include "tests/support/oracle.h"
#include "tests/support/positions.h"

namespace ziggurat {
namespace {

TEST(SwapRule, AnswersAgreeWithExhaustiveSearch) {
    Engine engine({.memory_mb = 8});
    for (const int side : {2, 3, 4}) {
        const Geometry board(side);
        const std::vector<Opening> map = swap_map(engine, board, {}).value();
        const CellSet winning = Oracle(Position(board)).winning_moves(Color::Black);
        for (const Cell cell : board.cells()) {
            const bool strong = winning.contains(cell);
            EXPECT_EQ(map[index(cell)].swap, strong);
            EXPECT_EQ(map[index(cell)].source, Opening::Source::Proved);

            const Position position = Position(board).with(Color::Black, cell);
            const Proof proof =
                solve_under(SwapRule::WeMaySwap, engine, {position, Color::White}, {}).value();
            EXPECT_EQ(proof.solution.winner, Color::White);
            EXPECT_EQ(proof.swap_wins, strong);
            Position played = strong ? Position(board).with(Color::White, board.transposed(cell)) : position;
            Color mover = strong ? Color::Black : Color::White;
            for (const Cell move : proof.main_line) played.place(std::exchange(mover, opponent(mover)), move);
            EXPECT_EQ(played.winner(), Color::White) << position;

            const Ranking ranking =
                rank_under(SwapRule::WeMaySwap, engine, {position, Color::White}, {.nodes = 5000});
            EXPECT_EQ(ranking.winner, Color::White);
            EXPECT_EQ(ranking.moves.front().swap, strong);
            EXPECT_EQ(std::ranges::find(ranking.moves, true, &RankedMove::swap)->winner,
                      strong ? Color::White : Color::Black);
            const RankRequest listed{position, Color::White, CellSet{position.empty_cells().front()}, 0};
            EXPECT_NE(rank_under(SwapRule::WeMaySwap, engine, listed, {.nodes = 5000}).winner, Color::Black);
        }
    }
}

TEST(SwapRule, GivesWhiteEveryEmptyBoardButTheSmallest) {
    Engine engine({.memory_mb = 8});
    for (const int side : {1, 2, 19}) {
        const OpenPosition empty{Position(Geometry(side)), Color::Black};
        EXPECT_EQ(solve_under(SwapRule::OpponentMaySwap, engine, empty, {})->solution.winner,
                  side == 1 ? Color::Black : Color::White);
    }
}

TEST(SwapRule, UnprovedRankingsAgreeWithHowTheEnginePlays) {
    Engine engine({.memory_mb = 8});
    const Geometry board(11);
    for (const Cell cell : cells_named(board, "a1 c2 a3 b4 k1 f6")) {
        const Position position = Position(board).with(Color::Black, cell);
        const Ranking ranking =
            rank_under(SwapRule::WeMaySwap, engine, {position, Color::White, {}, 2}, {.nodes = 5});
        EXPECT_EQ(ranking.moves.front().swap, worth_swapping(board, cell));
        EXPECT_TRUE(std::ranges::is_sorted(ranking.moves, std::greater(), &RankedMove::win_chance));
        EXPECT_FALSE(ranking.winner || ranking.moves.front().winner);
    }
    const Ranking first =
        rank_under(SwapRule::OpponentMaySwap, engine, {Position(board), Color::Black}, {.nodes = 5});
    ASSERT_EQ(first.moves.size(), kRankedMoves);
    EXPECT_EQ(first.moves.front().cell, fair_openings(board).front());
    for (const RankedMove& move : first.moves) {
        EXPECT_LE(move.win_chance, 0.5);
        EXPECT_LE(board.row(move.cell), 3);
    }
}

TEST(Survey, KeepsToTheAllowedMovesAndClaimsOnlyWhatIsTrue) {
    Random random(3);
    Engine engine({.memory_mb = 8});
    int claims = 0;
    for (int i = 0; i < 150; ++i) {
        const Position position = random_position(Geometry(5), 12, random);
        const Color mover = kColors[i % 2];
        std::optional<RankRequest> request = survey_request(position, mover, position.empty_cells());
        if (!request) continue;
        if (i % 3 == 0)
            request->avoided = Oracle(position).winning_moves(mover).without(position.empty_cells().front());
        const Ranking ranking = engine.survey(*request, {.nodes = 1 + random() % 30});
        ASSERT_FALSE(ranking.moves.empty());
        Oracle oracle(position);
        EXPECT_EQ(ranking.winner.value_or(oracle.winner(mover)), oracle.winner(mover));
        for (const RankedMove& move : ranking.moves) {
            EXPECT_TRUE((position.empty_cells() - request->avoided).contains(move.cell)) << position;
            EXPECT_GT(move.prior, 0);
            if (!move.winner) continue;
            EXPECT_EQ(move.winner, oracle.winner_after(mover, move.cell)) << position;
            ++claims;
        }
    }
    EXPECT_GT(claims, 100);
}

}  // namespace
}  // namespace ziggurat
