#include "engine/records/limits.h"
#include "engine/records/links.h"
#include "tests/engine/records/reading.h"

namespace ziggurat {
namespace {

std::string hexworld(const std::string& fragment) { return "https://hexworld.org/board/#" + fragment; }

TEST(MoveList, MayBeTypedInManyWays) {
    for (const char* text :
         {"a2 swap-pieces f6", "a2swap-piecesf6", "1.A2 2.Swap 3.F6", "1) a2\n\n2) swap\r3) f6",
          "Club night, round 2\n\na2, swap,\tf6.", "11\na2 swap f6", "11x11: a2 swap\nf6",
          R"(["a2","swap","f6"])", "a2 swap f6 # or g5", "a2\xC2\xA0swap f6\nBlack is ahead"}) {
        EXPECT_EQ(only_game(text), "11 a2 swap-pieces f6") << text;
    }
}

TEST(MoveList, TheBoardGrowsToHoldTheMoves) {
    EXPECT_EQ(only_game("a1 c13"), "13 a1 c13");
    EXPECT_EQ(only_game("a1\ns2"), "19 a1 s2");
    EXPECT_EQ(only_game("a1\nt2"), "game 1, line 2: move 2: 't2' is off the board");
}

TEST(MoveList, ASizeOrMoveOneBeginsAGame) {
    EXPECT_THAT(games_in("5 a1 b2\n13\n7x4 g1 resign\n1 a1\n"),
                ElementsAre("5 a1 b2", "13", "7x4 g1 resign", "1 a1"));
    EXPECT_THAT(games_in("First\n1. a1 2. b2\nSecond\n1. a1"), ElementsAre("11 a1 b2", "11 a1"));
}

TEST(MoveList, ABadLineCostsOnlyItself) {
    for (const char* bad : {"5 a1 a1", "5 a1 zz", "25 a1"}) {
        EXPECT_THAT(games_in(std::string("5 c3\n") + bad + "\n5 d4"),
                    ElementsAre("5 c3", testing::StartsWith("game 2, line 2: "), "5 d4"));
    }
}

TEST(MoveList, ASlipIsNotTakenForATitle) {
    EXPECT_EQ(only_game("a1\ncc\nd4"), "game 1, line 2: 'cc' is not a move");
    EXPECT_EQ(only_game("a1\nb2\ncc"), "game 1, line 3: 'cc' is not a move");
    EXPECT_EQ(only_game("zz b2 c3"), "game 1, line 1: 'zz' is not a move");
    EXPECT_EQ(only_game("5 c3\nfive a1 b2"), "game 1, line 2: 'five' is not a move");
}

TEST(MoveList, GamesThatRunTogetherGetAHint) {
    for (const char* text : {"a2 c3 d4\n\na2 e5", "Game 1\na2 c3\n\nGame 2\nb2 e5"}) {
        EXPECT_THAT(only_game(text), HasSubstr("start it with its size or '1.'"));
    }
}

TEST(MoveList, LengthIsLimited) {
    EXPECT_THAT(only_game(repeated("pass", kMaxRecordDepth + 1)),
                HasSubstr("too many moves: the limit is 10000"));
}

TEST(Links, MayBeEscapedOrSurrounded) {
    const std::string link = hexworld("5c1,b1:sc3");
    for (const std::string& text : std::vector<std::string>{
             link, "Look at " + link + ", it is odd.\n# c3 was a mistake", "(" + link + ").",
             "[game](" + link + ")", "<a href=\"" + link + "\">x</a>", "[InternetShortcut]\r\nURL=" + link,
             "“" + link + "”", "HexWorld.org/board/#5r9mnc1,B1:sC3", hexworld("5c1%2Cb1%3Asc3"),
             "nice (; " + link, link + " (; thanks",
             "?q=https%3A%2F%2Fhexworld.org%2Fboard%2F%235c1%2Cb1%3Asc3&x=1"}) {
        EXPECT_EQ(only_game(text), "5 b1 swap-pieces c3") << text;
    }
}

TEST(Links, SeveralMayShareAFileWithLists) {
    EXPECT_THAT(games_in(hexworld("5,a1") + "," + hexworld(",k1") + "\n7 b2\n" + hexworld("5,a1b1a1") +
                         "\ntrmph.com/hex/board#9,c2i9"),
                ElementsAre("5 a1", "11 k1", "7 b2", "game 4, line 3: move 3: a1 is occupied", "9 c2 i9"));
}

TEST(Links, EveryKindOfMoveIsWrittenBack) {
    for (const char* fragment : {"11c1,", "7x5c1,g1:Sc3:pd2:rb", "5c1,b1:s:rw", "19c1,s19:fw", "5c1,a1:fb"}) {
        EXPECT_EQ(to_hexworld(record_in(hexworld(fragment))).value(), hexworld(fragment));
    }
}

TEST(Links, MovesAfterThePositionShownBecomeAComment) {
    EXPECT_EQ(body_of(record_in(hexworld("5,a1,b2c3"))), ";B[a1]C[The link goes on: b2c3]");
}

TEST(Links, ErrorsNameTheCause) {
    EXPECT_THAT(only_game(hexworld("30,a1")), HasSubstr("beyond the limit"));
    EXPECT_THAT(only_game(hexworld("11a1b2")), HasSubstr("not a board size"));
    EXPECT_THAT(only_game(hexworld("11,a1:xb2")), HasSubstr("move 2: ':xb2' is not a cell"));
    EXPECT_THAT(only_game(hexworld("11,a1b")), HasSubstr("move 2: 'b' is not a cell"));
    EXPECT_THAT(only_game("https://trmph.com/hex/board#13,c2c2d4"), HasSubstr("either kind of swap"));
}

TEST(PlainLine, WhatOnlySgfCanExpressIsRefused) {
    const std::pair<const char*, const char*> cases[] = {
        {"AB[a1]", "it has set-up stones"},
        {";B[a1];B[b1]", "move 2 is out of turn"},
        {";B[a1];PL[B]", "it gives the turn to black"},
    };
    for (const auto& [body, reason] : cases) {
        EXPECT_THAT(only_game(sgf(body)), HasSubstr(reason));
        EXPECT_FALSE(to_hexworld(record_in(sgf(body))).ok());
    }
    EXPECT_EQ(only_game(sgf("AE[a1]PL[B];B[a1]")), "5 a1");
}

TEST(PlainLine, AListLeavesOutAResignationOutOfTurn) {
    EXPECT_EQ(only_game(sgf(";B[a1];B[resign]")), "5 a1");
}

}  // namespace
}  // namespace ziggurat
