#include "engine/board/position.h"

#include <gtest/gtest.h>

#include <random>

namespace ziggurat {
namespace {

// Each colour is tried with the other's stones removed, so that two winners would both show.
int count_winners(const Geometry& board, const CellSet& black) {
    const ByColor<CellSet> stones{{black, board.cells() - black}};
    int winners = 0;
    for (const Color color : kColors) {
        Position alone(board);
        alone.place(color, stones[color]);
        if (alone.winner() != color) continue;
        ++winners;
        EXPECT_EQ(Position(board, stones).winner(), color);
    }
    return winners;
}

TEST(Position, EverySmallFullBoardHasExactlyOneWinner) {
    for (const Geometry board : {Geometry(1), Geometry(2), Geometry(3), Geometry(4, 3), Geometry(1, 5)}) {
        CellSet black;
        for (; black.word(0) < 1U << board.cell_count(); ++black.word(0)) {
            ASSERT_EQ(count_winners(board, black), 1) << black.word(0);
        }
    }
}

TEST(Position, RandomFullBoardsOfEveryShapeHaveExactlyOneWinner) {
    std::mt19937 random(1);
    for (int columns = 1; columns <= kMaxSide; ++columns) {
        for (int rows = 1; rows <= kMaxSide; ++rows) {
            const Geometry board(columns, rows);
            CellSet black;
            for (const Cell cell : board.cells()) {
                if (random() % 2 == 0) black.insert(cell);
            }
            ASSERT_EQ(count_winners(board, black), 1) << columns << "x" << rows;
        }
    }
}

TEST(Position, OnlyTheShortDiagonalIsAChain) {
    const Geometry board(3);
    Position position(board);
    position.place(Color::White, {board.cell(0, 0), board.cell(1, 1), board.cell(2, 2)});
    EXPECT_EQ(position.winner(), std::nullopt);
    position.place(Color::White, {board.cell(0, 2), board.cell(2, 0)});
    EXPECT_EQ(position.winner(), Color::White);
    EXPECT_EQ(position.chains_from(Color::White, {board.cell(1, 1)}).size(), 3);
}

TEST(Position, StonesComeAndGo) {
    const Geometry board(3);
    const Cell centre = board.cell(1, 1);
    Position position = Position(board).with(Color::Black, centre);
    EXPECT_EQ(position.color_at(centre), Color::Black);
    EXPECT_EQ(position.empty_cells().size(), 8);
    position.remove(centre);
    EXPECT_EQ(position, Position(board));
}

}  // namespace
}  // namespace ziggurat
