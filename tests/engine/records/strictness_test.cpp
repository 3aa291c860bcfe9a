// Outside a comment, a line that holds a cell, a size or a link is used or reported.

#include <random>

#include "tests/engine/records/reading.h"

namespace ziggurat {
namespace {

using testing::StartsWith;

TEST(Strictness, EverydayFormsAreRead) {
    const std::pair<const char*, const char*> cases[] = {
        {"7\n1. a2 2. b3\nWhite thought for a long time\n3. c4 4. d5", "7 a2 b3 c4 d5"},
        {"Size: 7\n1. a2 2. b3", "7 a2 b3"},
        {"[BoardSize \"7\"]\n1. a2 b3 2. c4", "7 a2 b3 c4"},
        {"size=7\nNo,Move\n1,a1\n2,b2", "7 a1 b2"},
        {"No,Move\n1,a1\n2,b2\n3,c3", "11 a1 b2 c3"},
        {"No;Black;White\n1;a1;b2\n2;c3;d4", "11 a1 b2 c3 d4"},
        {"1 c2 2 swap 3 e7", "11 c2 swap-pieces e7"},
        {"1 c2\n2 swap\n3 e7", "11 c2 swap-pieces e7"},
        {"1 c2 2 swap\n3 e7 4 a1", "11 c2 swap-pieces e7 a1"},
        {"1. a2 2. b3! 3. c4? 1-0", "11 a2 b3 c4"},
        {"7×7 a2", "7 a2"},
        {"Game 3, 2026-03-01\na2 b3", "11 a2 b3"},
        {"#1 is the best game\n# 7 a1\n5 a2 # c3", "5 a2"},
        {"https://playhex.org/hexplorer#9c1,c2:se5", "9 c2 swap-pieces e5"},
        {"https://example.org/a,b/board.html#9,c2:se5", "9 c2 swap-pieces e5"},
        {"9r3c1,c2:se5f4", "9 c2 swap-pieces e5 f4"},
        {"9,b3:se5f4", "9 b3 swap-pieces e5 f4"},
        {"#13,c2j10d9 b", "13 c2 j10 d9"},
        {"#7c1", "7"},
        {"#3m a move\nGame #1,\nBlack to play\n7 a1 b1", "7 a1 b1"},
        {"13x13\nhttps://hexworld.org/board/#13,a1", "13 a1"},
        {"1. Ann against Bob\n(;GM[11]SZ[5];B[a1])", "5 a1"},
        {R"([{"boardsize":13,"moves":"c2 swap-pieces j10","winner":"red"}])", "13 c2 swap-pieces j10"},
        {"{\n \"size\": \"5x4\",\n \"moves\": [\"a1\", \"pass\"]\n}", "5x4 a1 pass"},
        {"(;FF[4]GM[hex]AP[Morat:1]SZ[5];W[c3];B[d2];W[b4])", "5 c3 d2 b4"},
    };
    for (const auto& [text, game] : cases) EXPECT_EQ(only_game(text), game) << text;
}

TEST(Strictness, WhatIsUnclearIsReported) {
    const std::pair<const char*, const char*> cases[] = {
        {"1. a2 2. b3 4. c4", "move number 3 is missing"},
        {"1 a2\n2 b3\n4 c4", "line 3: move number 3 is missing"},
        {"2. b3 3. c4", "move number 1 is missing"},
        {"1. a2 b3 3. c4 d5", "move number 2 is missing"},
        {"1. a2 2. 3. c4", "move number 2 has 0 moves"},
        {"1. a2 2. b3 c4 3. d5", "move number 2 has 2 moves"},
        {"1. a1 2. b2\n3 c3", "may be a size or a move number"},
        {"7\na2 b3\nWhite thought for a long time\nc4 d5", "line 3: 'white' is not a move"},
        {"7 a2 b3\nand then came c4\nd5", "line 2: 'and' is not a move"},
        {"7 a2\nWhite chose to swap", "line 2: 'white' is not a move"},
        {"Played on a 7x7 board\na2 b3", "'7x7' may be the board's size"},
        {"a2 b3\nThe board was 7 wide", "give --size"},
        {"size,black,white\n5,a1 b1,c3 d3", "use solve --batch"},
        {"Move,White,Black\n1,a1,b2", "White's column comes first"},
        {"id,moves\n1,a1 b2\n2,c3 d4", "'id', is no size"},
        {"#5c1,a1b1 white", "--to-move"},
        {"5 a1 b1\nWhite to move", "--to-move"},
        {"7\naa bb cc", "'aa' is not a move"},
        {"7 a1\nWhite swapped", "'white' is not a move"},
        {R"({"size":5,"black":"a1 b1","moves":""})", "read as stones"},
        {R"({"size":5,"moves":"c3","to_move":"black"})", "gives the turn to black"},
        {"a2 1-0 b3", "'1-0' is not a move"},
        {"https://hexworld.org/board/#5,a1 b2", "'b2' stands beside a link"},
        {"https://example.org/game.jsp?gid=1", "download its SGF file"},
        {"#13,c2c2", "give --swap-meaning"},
        {R"([{"moves":"a1"}])", "give --size"},
        {R"([{"size":5,"moves":"a1"})", "game 2, the JSON is broken"},
        {R"([["a1"],["b2"]])", "an object with the key 'moves'"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(games_in(text), testing::Contains(HasSubstr(message))) << text;
}

TEST(Strictness, AFileMayMixEveryForm) {
    EXPECT_THAT(games_in("https://hexworld.org/board/#5,a1\n" + sgf(";B[b2]") + "\n7 c3\n#13,c2j10d9 b\n" +
                         sgf("") + " 3 a1"),
                ElementsAre("5 a1", "5 b2", "7 c3", "13 c2 j10 d9", "5", "3 a1"));
    EXPECT_THAT(games_in("a1 b2 0-1\nc3"), ElementsAre("11 a1 b2", "11 c3"));
    EXPECT_THAT(games_in("1 a1\n2 a1 b1 a2\n"), ElementsAre("1 a1", "2 a1 b1 a2"));
    EXPECT_THAT(games_in(sgf("") + "\nc3 was better"), ElementsAre("5", StartsWith("game 2, line 2: 'was'")));
    EXPECT_THAT(games_in("Size: 7\n1. a1\n1. b2"), ElementsAre("7 a1", HasSubstr("give --size")));
    EXPECT_THAT(games_in("{\"size\":5,\"moves\":[\"a1\"]}\n{\"size\":5,\n{\"size\":3,\"moves\":[]}"),
                ElementsAre("5 a1", StartsWith("game 2, line 2"), "3"));
}

TEST(Strictness, OptionsSettleWhatARecordLeavesOpen) {
    const auto read = [](const std::string& text, const ReadOptions& options) {
        return to_move_list(read_first_record(text, options).value()).value();
    };
    EXPECT_EQ(read("Played on a 7x7 board\na2 b3", {.size = Geometry(7)}), "7 a2 b3");
    EXPECT_EQ(read("5 b1 swap c3", {.swap = SwapMeaning::Sides}), "5 b1 swap-sides c3");
    EXPECT_EQ(read(sgf(";B[b1];W[swap]"), {.swap = SwapMeaning::Pieces}), "5 b1 swap-pieces");
    EXPECT_EQ(read("#13,c2c2d4", {.swap = SwapMeaning::Pieces}), "13 c2 swap-pieces d4");

    const std::string katahex = "(;FF[4]GM[1]SZ[5];B[cc];W[db];B[bd])";
    EXPECT_EQ(read(katahex, {.katahex = true}), "5 c3 d2 b4");
    EXPECT_THAT(only_game(katahex),
                testing::AllOf(HasSubstr("--dialect katahex"), testing::Not(HasSubstr("not Hex"))));
}

TEST(Strictness, PlayHexsExportKeepsItsPlayersAndResult) {
    EXPECT_EQ(body_of(record_in(R"([{"boardsize":5,"timeControl":{"options":[1]},"moves":"c2","winner":"blue",
                                     "outcome":"time","playerRed":"r","playerBlue":"b"}])")),
              "PB[r]PW[b]RE[W+T];B[c2]");
}

TEST(Strictness, BlackMaySwapWhereWhiteHasOpened) {
    const Game game = replay(record_in(sgf("PL[W];W[b1];B[swap-pieces];W[c3]"))).value();
    EXPECT_EQ(name(game.geometry(), game.position().stones(Color::Black)), "a2");
    EXPECT_EQ(name(game.geometry(), game.position().stones(Color::White)), "c3");
}

TEST(Strictness, ASetUpThatNamesNoMoverGoesByTheCount) {
    for (const auto& [body, mover] : {std::pair{";AB[a1]", Color::White},
                                      {"AB[a1]AW[b2]", Color::Black},
                                      {"AW[b2]", Color::Black},
                                      {"PL[B];AB[a1]", Color::Black},
                                      {"PL[W];AB[a1];AW[b2]", Color::White}}) {
        EXPECT_EQ(replay(record_in(sgf(body)))->to_move(), mover) << body;
    }
}

TEST(Strictness, NoCellOutsideACommentIsLost) {
    const std::vector<std::string> pieces{
        " ",         " ",    "\n",    "\n",      ",",   "9 ", "1. ",
        "2. ",       "2 ",   "so ",   "Size: 9", "1-0", "!",  "(;GM[11]SZ[9];B[CELL])",
        " #9,CELL ", "CELL", "CELL ", "CELL "};
    const Geometry board(9);
    std::mt19937 random(3);
    int accepted = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        std::string text;
        std::vector<std::string> cells;
        for (auto left = 1 + random() % 7; left > 0; --left) {
            std::string piece = pieces[random() % pieces.size()];
            if (const std::size_t at = piece.find("CELL"); at != std::string::npos) {
                cells.push_back(name(board, board.cell(static_cast<int>(cells.size()), 1)));
                piece.replace(at, 4, cells.back() + (at == 0 ? " " : ""));
            }
            text += piece;
        }
        std::string all;
        for (const std::string& game : games_in(text)) all += game + " \n";
        if (all.find("game") != std::string::npos) continue;
        ++accepted;
        for (const std::string& cell : cells) EXPECT_THAT(all, HasSubstr(" " + cell + " ")) << text;
    }
    EXPECT_GT(accepted, 1000);
}

}  // namespace
}  // namespace ziggurat
