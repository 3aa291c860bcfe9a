#include "engine/board/notation.h"

#include <gtest/gtest.h>

#include "engine/board/move.h"

namespace ziggurat {
namespace {

TEST(Notation, EveryCellReadsBack) {
    const Geometry board(kMaxSide);
    for (const Cell cell : board.cells()) EXPECT_EQ(parse_cell(board, name(board, cell)).value(), cell);
    EXPECT_EQ(name(board, board.cell(8, 9)), "i10");
}

TEST(Notation, AnyLetterCaseIsRead) {
    const Geometry board(5);
    EXPECT_EQ(parse_cell(board, "C2").value(), board.cell(2, 1));
    EXPECT_EQ(parse_color("B").value(), Color::Black);
    EXPECT_EQ(parse_color("wHiTe").value(), Color::White);
    EXPECT_EQ(parse_endpoint(board, "North").value(), Endpoint(Edge::North));
    EXPECT_EQ(parse_move(board, "SWAP-Sides").value(), Move::swap_sides());
}

TEST(Notation, ErrorsNameTheCause) {
    const Geometry board(5, 3);
    for (const std::string word : {"f1", "a4", "a0", "a99999999999999999999"}) {
        EXPECT_EQ(parse_cell(board, word).status().message(), "'" + word + "' is off the board");
    }
    for (const std::string word : {"", "a", "1a", "a-1", "a+1", "a1b"}) {
        EXPECT_EQ(parse_cell(board, word).status().message(), "'" + word + "' is not a cell");
    }
    EXPECT_EQ(parse_color("\xff\n").status().message(), "'\\xff\\n' is not a colour: use black or white");
    EXPECT_LT(parse_cell(board, std::string(100'000, 'a')).status().message().size(), 80U);
}

TEST(Notation, BoardSizes) {
    EXPECT_EQ(parse_geometry("19").value(), Geometry(19));
    EXPECT_EQ(parse_geometry("5X3").value(), Geometry(5, 3));
    EXPECT_EQ(parse_geometry("1:7").value(), Geometry(1, 7));
    for (const char* word : {"", "0", "20", "-3", "1000000000000", "5x", "x5", "5x20", "5x5x5", "7.5"}) {
        EXPECT_FALSE(parse_geometry(word).ok()) << word;
    }
}

TEST(Notation, EveryMoveReadsBack) {
    const Geometry board(5);
    for (const char* word : {"a1", "e5", "swap-pieces", "swap-sides", "pass", "resign"}) {
        EXPECT_EQ(name(board, parse_move(board, word).value()), word);
    }
    EXPECT_EQ(parse_move(board, "swap").value(), Move::swap_pieces());
    EXPECT_FALSE(parse_move(board, "north").ok());
}

}  // namespace
}  // namespace ziggurat
