#include <random>

#include "engine/records/limits.h"
#include "tests/engine/records/reading.h"

namespace ziggurat {
namespace {

TEST(Sgf, TheNextMoveTellsWhichSwapWasMeant) {
    EXPECT_EQ(only_game(sgf(";B[b1];W[swap-pieces];B[c3]")), "5 b1 swap-pieces c3");
    EXPECT_EQ(only_game(sgf(";B[b1];W[swap-pieces];C[so];W[a2]")), "5 b1 swap-sides a2");
    EXPECT_EQ(only_game(sgf(";B[b1];W[swap];B[c3]")), "5 b1 swap-pieces c3");
    EXPECT_EQ(only_game(sgf(";B[b1];W[swap];W[c3]")), "5 b1 swap-sides c3");
    EXPECT_EQ(only_game("(;GM[11]SZ[5:3];B[b1];W[swap-pieces];W[c3])"), "5x3 b1 swap-sides c3");
}

TEST(Sgf, WithNoNextMoveTheProgramTellsWhichSwapWasMeant) {
    EXPECT_EQ(only_game(sgf(";B[b1];W[swap-pieces]")), "5 b1 swap-pieces");
    EXPECT_EQ(only_game(sgf("AP[HexGui:0.10.GIT];B[b1];W[swap-pieces]")), "5 b1 swap-pieces");
    EXPECT_EQ(only_game(sgf("AP[HexGui:0.9.GIT];B[b1];W[swap-pieces]")), "5 b1 swap-sides");
    EXPECT_EQ(only_game(sgf(";B[b1];W[swap]")), "5 b1 swap-sides");
}

TEST(Sgf, OurOwnSwapIsNeverReinterpreted) {
    const Record record = record_in(sgf("AP[ziggurat:0.1.0];B[b1];W[swap-pieces];W[c3]"));
    EXPECT_EQ(body_of(record), ";B[b1];W[swap-pieces];W[c3]");
}

TEST(Sgf, LittleGolemsFirstPlayerIsBlack) {
    EXPECT_EQ(only_game("(;FF[4]SZ[5];W[ba];B[swap];W[cc])"), "5 b1 swap-pieces c3");
    EXPECT_EQ(body_of(record_in("(;FF[4]SZ[5]RE[B]SO[littlegolem.com];W[ba];B[resign])")),
              "SO[littlegolem.com]RE[B+];B[b1];W[resign]");
    EXPECT_EQ(body_of(record_in(sgf(";W[ba];B[cc]"))), ";W[b1];B[c3]");
}

TEST(Sgf, LittleGolemsNamesAreTakenAsTheyStand) {
    for (const std::string name :
         {"wink;]", R"(//\\bot :])", R"(ends in \)", "[a]b[c]", "x])", "(;-)", "a] b"}) {
        const Record record = record_in("(;FF[4]EV[hex]PB[" + name + "]PW[" + name +
                                        "]SZ[5]SO[http://www.littlegolem.com];W[ac])");
        EXPECT_EQ(record.root().get("PB"), name);
        EXPECT_EQ(record.root().get("PW"), name);
        EXPECT_EQ(record_in(to_sgf(record)), record);
    }
}

TEST(Sgf, PointListsMayBeCompressed) {
    EXPECT_EQ(body_of(record_in(sgf("AB[a1:b2][e5]AW[db:ca]AE[]"))),
              "AB[a1][b1][a2][b2][e5]AW[c1][d1][c2][d2]");
}

TEST(Sgf, NamesOfPropertiesMayBeLongOrInAnyCase) {
    EXPECT_EQ(only_game("(;GaMe[11]SiZe[5];Black[a1];White[b2])"), "5 a1 b2");
    EXPECT_EQ(only_game("(;gm[11]Sz[5];b[A1];w[];B[ Forfeit ])"), "5 a1 pass forfeit");
}

TEST(Sgf, VariationsAndUnknownPropertiesAreKept) {
    const std::string body =
        "PB[x];B[c3]LB[a1:A][b1:B:C](;W[d1]BL[3.5](;B[a1])(;B[a2]C[no]))(;W[a1];AE[c3]PL[W])";
    EXPECT_EQ(body_of(record_in(sgf(body))), body);
}

TEST(Sgf, AWholeBoardMayBeNestedMoveByMove) {
    std::string text = "(;GM[11]SZ[19]";
    const Geometry board(19);
    for (const Cell cell : board.cells())
        text += (index(cell) % 2 == 0 ? "(;B[" : "(;W[") + name(board, cell) + "]";
    EXPECT_TRUE(replay(record_in(text + repeated(")", 362)))->position().empty_cells().empty());
}

TEST(Sgf, AnyTextSurvivesARoundTrip) {
    const std::vector<std::string> pieces{"]",
                                          "[",
                                          "\\",
                                          "\n",
                                          "\t",
                                          " ",
                                          ":",
                                          ")",
                                          "(;",
                                          "FF[4",
                                          "GM[11]",
                                          "CA[x]",
                                          ";B[a1]",
                                          "é",
                                          "名",
                                          "🙂",
                                          "<b>",
                                          std::string(1, '\0'),
                                          "SO[littlegolem]"};
    std::mt19937 random(1);
    for (int trial = 0; trial < 500; ++trial) {
        std::string text;
        for (auto left = random() % 9; left > 0; --left) text += pieces[random() % pieces.size()];
        Record record(Geometry(5));
        record.root().set("PB", text);
        record.root().set("C", text);
        record[record.add(Record::kRoot, {})].set("C", text);
        ASSERT_EQ(record_in(to_sgf(record)), record) << text;
    }
}

TEST(Sgf, LineBreaksInComments) {
    EXPECT_EQ(record_in(sgf("C[one\r\ntwo\rthree \\\r\nfour]")).root().get("C"), "one\ntwo\nthree four");
}

TEST(Sgf, ADeclaredCharacterSetBecomesUtf8) {
    const Record latin = record_in(sgf("PB[caf\xE9]CA[ISO-8859-1]"));
    EXPECT_EQ(latin.root().get("PB"), "café");
    EXPECT_THAT(to_sgf(latin), HasSubstr("CA[UTF-8]"));
    // The second bytes of these two are '\' and ']'.
    EXPECT_EQ(record_in(sgf("CA[Shift_JIS]PB[\x83\x5C\x83\x5D];B[a1]")).root().get("PB"), "ソゾ");
    EXPECT_EQ(record_in("\xEF\xBB\xBF" + sgf("CA[ISO-8859-1]PB[café]")).root().get("PB"), "café");

    std::string wide = "\xFF\xFE";
    for (const char c : sgf("PB[caf\xE9]")) wide += {c, '\0'};
    EXPECT_EQ(record_in(wide).root().get("PB"), "café");
}

TEST(Sgf, UndeclaredTextKeepsItsBytes) {
    for (const std::string name : {"caf\xE9", "café"}) {
        const std::string written = to_sgf(record_in(sgf("PB[" + name + "]")));
        EXPECT_THAT(written, HasSubstr("PB[" + name + "]"));
        EXPECT_THAT(written, testing::Not(HasSubstr("CA[")));
    }
}

TEST(Sgf, ErrorsGiveThePlaceAndTheCause) {
    const std::pair<std::string, std::string> cases[] = {
        {sgf("\n;B[a1]\n;W[a1]"), "game 1, line 3: move 2: a1 is occupied"},
        {sgf(";B[a1](;W[b1])\n(;W[z9])"), "line 2: in a variation: move 2: 'z9' is off the board"},
        {sgf(";B[a1];W[b1];B[swap-sides]"), "move 3: only the second player may swap"},
        {sgf(";B[a1]W[b1]"), "two moves share one node"},
        {sgf("AB[a1:f6]"), "AB: 'f6' is off the board"},
        {sgf("PL[green]"), "PL: 'green' is not a colour"},
        {sgf(";B[a1] junk ;W[b1]"), "unexpected 'junk ;W[b1])' near move 1"},
        {sgf(";B[a1]);W[b1]"), "closes the game before its last moves"},
        {sgf(";B[a1](;W[b1]);W[c1]"), "unexpected ';W[c1])'"},
        {sgf("CA[klingon]"), "CA: 'klingon' is not a known character set"},
        {sgf("CA[ASCII]PB[\xE9]"), "the text is not in 'ASCII'"},
        {"(;GM[11];B[a1]\n\n", "line 1: the record ends after move 1, with no closing ')'"},
        {"(;GM[11]PB[x", "ends inside 'PB' of the header"},
        {"(;GM[3];B[a1])", "another game, not Hex"},
        {"(;FF[4]SZ[19];B[pd];W[dp])", "a Go record"},
        {"(;GM[11]SZ[0])", "a side is 1 to 19"},
        {"(;GM[11]SZ[big])", "'big' is not a board size"},
        {"", "no game found"},
        {std::string("\x89PNG\0 a1", 8), "not text"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(only_game(text), HasSubstr(message)) << text;
}

TEST(Sgf, Limits) {
    const auto nested = [](std::size_t depth) { return sgf(repeated("(;", depth) + repeated(")", depth)); };
    EXPECT_EQ(record_in(to_sgf(record_in(nested(kMaxRecordDepth)))).main_line().size(), kMaxRecordDepth + 1);
    EXPECT_THAT(only_game(nested(kMaxRecordDepth + 1)), HasSubstr("nested in one line: the limit is 10000"));
    EXPECT_THAT(only_game(sgf(repeated("(;)", kMaxRecordNodes))), HasSubstr("too many nodes: the limit"));
    EXPECT_THAT(only_game(sgf("XX" + repeated("[]", kMaxRecordValues))),
                HasSubstr("too many property values"));
}

}  // namespace
}  // namespace ziggurat
