#include "engine/board/geometry.h"

#include <gtest/gtest.h>

#include "engine/board/notation.h"

namespace ziggurat {
namespace {

TEST(Geometry, NeighboursFollowTheSlant) {
    const Geometry board(4, 3);
    EXPECT_EQ(name(board, board.neighbours(board.cell(1, 1))), "b1 c1 a2 c2 a3 b3");
    EXPECT_EQ(name(board, board.neighbours(board.cell(0, 0))), "b1 a2");
    EXPECT_EQ(name(board, board.neighbours(board.cell(3, 0))), "c1 c2 d2");
    EXPECT_TRUE(Geometry(1).neighbours(Cell{0}).empty());
}

TEST(Geometry, EdgesOfARectangle) {
    const Geometry board(3, 2);
    EXPECT_EQ(name(board, board.cells_along(Edge::North)), "a1 b1 c1");
    EXPECT_EQ(name(board, board.cells_along(Edge::South)), "a2 b2 c2");
    EXPECT_EQ(name(board, board.cells_along(Edge::West)), "a1 a2");
    EXPECT_EQ(name(board, board.cells_along(Edge::East)), "c1 c2");
    EXPECT_EQ(owner(Edge::South), Color::Black);
    EXPECT_EQ(owner(Edge::West), Color::White);
}

TEST(Geometry, DistanceCountsSteps) {
    const Geometry board(6, 5);
    for (const Cell from : board.cells()) {
        CellSet reached;
        CellSet ring{from};
        for (int steps = 0; ring.any(); ++steps) {
            reached |= ring;
            for (const Cell cell : ring) {
                EXPECT_EQ(board.distance(from, cell), steps);
                ring |= board.neighbours(cell);
            }
            ring -= reached;
        }
        EXPECT_EQ(reached.size(), board.cell_count());
    }
}

TEST(Geometry, SymmetriesKeepNeighboursTogether) {
    const Geometry board(kMaxSide);
    for (const Cell cell : board.cells()) {
        for (const Cell next : board.neighbours(cell)) {
            EXPECT_EQ(board.distance(board.rotated(cell), board.rotated(next)), 1);
            EXPECT_EQ(board.distance(board.transposed(cell), board.transposed(next)), 1);
        }
    }
    EXPECT_EQ(name(board, board.rotated(board.cell(1, 0))), "r19");
    EXPECT_EQ(name(board, board.transposed(board.cell(1, 0))), "a2");
}

}  // namespace
}  // namespace ziggurat
