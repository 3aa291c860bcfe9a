#include <gtest/gtest.h>

#include "tests/support/samples.h"

namespace ziggurat {
namespace {

Analysis analyze(Searcher& searcher, const Position& position, Color mover, Tier tier) {
    searcher.inspector().reset(position);
    return searcher.inspector().analyze(mover, tier, {});
}

Position filled(Position position, const FillIn& fill_in) {
    for (const Color color : kColors)
        position.place(color, fill_in.dead[color] | fill_in.captured[color] | fill_in.inferior[color]);
    return position;
}

void check_fill_in(Searcher& searcher, const Position& position) {
    const FillIn fill_in = analyze(searcher, position, Color::Black, Tier::FillIn).fill_in;
    Oracle real(position);
    Oracle imagined(filled(position, fill_in));
    for (const Color mover : kColors) {
        EXPECT_EQ(imagined.winner(mover), real.winner(mover));
        EXPECT_TRUE(imagined.winning_moves(mover).subset_of(real.winning_moves(mover)));
    }
    // Dead cells may owe their death to captured ones.
    Oracle with_captures(filled(position, {.captured = fill_in.captured, .inferior = fill_in.inferior}));
    for (const Cell cell : fill_in.dead[Color::Black] | fill_in.dead[Color::White]) {
        EXPECT_TRUE(with_captures.dead(cell));
    }
}

void check_pruning_for(Searcher& searcher, const Position& position, Color mover) {
    const Analysis analysis = analyze(searcher, position, mover, Tier::Connections);
    const Position board = filled(position, analysis.fill_in);
    Oracle oracle(board);
    const CellSet winning = oracle.winning_moves(mover);
    if (analysis.winner) {
        EXPECT_EQ(oracle.winner(mover), analysis.winner);
    }
    EXPECT_TRUE(winning.subset_of(analysis.mustplay));

    CellSet kept = analysis.mustplay;
    for (const auto& [cell, reason, because] : analysis.inferior) {
        kept.erase(cell);
        if (reason == InferiorMove::Reason::Vulnerable) {
            EXPECT_TRUE(Oracle(board.with(opponent(mover), because)).dead(cell));
        } else if (reason == InferiorMove::Reason::Dominated) {
            EXPECT_TRUE(!winning.contains(cell) || winning.contains(because));
        }
    }
    EXPECT_EQ(winning.any(), winning.intersects(kept));
}

void check_pruning(Searcher& searcher, const Position& position) {
    for (const Color mover : kColors) check_pruning_for(searcher, position, mover);
}

TEST(FillIn, KeepsTheWinnerOnEvery3x3Position) { on_every_position(Geometry(3), check_fill_in); }
TEST(FillIn, KeepsTheWinnerOnSmallBoards) { on_small_boards(100, check_fill_in, kEveryRule); }
TEST(FillIn, KeepsTheWinnerOnLargeBoards) { on_large_boards(3, check_fill_in, kEveryRule); }
TEST(SlowFillIn, KeepsTheWinner) { on_small_boards(5000, check_fill_in, kEveryRule); }

TEST(Pruning, KeepsAWinningMoveOnEvery3x3Position) { on_every_position(Geometry(3), check_pruning); }
TEST(Pruning, KeepsAWinningMoveOnSmallBoards) { on_small_boards(100, check_pruning, kEveryRule); }
TEST(Pruning, KeepsAWinningMoveOnLargeBoards) { on_large_boards(3, check_pruning, kEveryRule); }
TEST(SlowPruning, KeepsAWinningMove) { on_small_boards(5000, check_pruning, kEveryRule); }

TEST(FillIn, FindsAll122DeadRings) {
    const Geometry board(9);
    const Cell centre = board.cell(4, 4);
    const std::unique_ptr<Kernel> kernel = make_kernel({board});
    int dead = 0;
    for (int ring = 0; ring < 729; ++ring) {
        Position position(board);
        int digits = ring;
        for (const Cell cell : board.neighbours(centre)) {
            if (digits % 3 != 0) position.place(kColors[digits % 3 - 1], cell);
            digits /= 3;
        }
        const FillIn fill_in = analyze(kernel->searcher(0), position, Color::Black, Tier::FillIn).fill_in;
        dead += static_cast<int>((fill_in.dead[Color::Black] | fill_in.dead[Color::White]).contains(centre));
    }
    EXPECT_EQ(dead, 122);
}

TEST(FillIn, ASecondRowStoneCapturesTheCellsBelowIt) {
    const Position position = after_moves(Geometry(7), "d2");
    const Analysis analysis =
        analyze(make_kernel({position.geometry()})->searcher(0), position, Color::White, Tier::FillIn);
    EXPECT_EQ(analysis.fill_in.captured[Color::Black], cells_named(position.geometry(), "d1 e1"));
}

TEST(Pruning, FindsVulnerableAndDominatedMoves) {
    const Position position(Geometry{7});
    const Analysis analysis =
        analyze(make_kernel({position.geometry()})->searcher(0), position, Color::Black, Tier::FillIn);
    const auto reason_for = [&](int column, int row) -> std::optional<InferiorMove::Reason> {
        const auto found =
            std::ranges::find(analysis.inferior, position.geometry().cell(column, row), &InferiorMove::cell);
        return found == analysis.inferior.end() ? std::nullopt : std::optional(found->reason);
    };
    EXPECT_EQ(reason_for(0, 0), InferiorMove::Reason::Vulnerable);
    EXPECT_EQ(reason_for(3, 0), InferiorMove::Reason::Dominated);
    EXPECT_EQ(reason_for(3, 3), std::nullopt);
}

TEST(Mustplay, IsWhereAllThreatsMeet) {
    const Position position = picture("..... / ..... / .OXO. / ..O.. / .....");
    const Analysis analysis =
        analyze(make_kernel({position.geometry()})->searcher(0), position, Color::Black, Tier::Connections);
    EXPECT_LT(analysis.mustplay.size(), 8);
}

}  // namespace
}  // namespace ziggurat
