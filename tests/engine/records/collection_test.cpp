#include "tests/engine/records/reading.h"

namespace ziggurat {
namespace {

using testing::StartsWith;

TEST(Collection, AGameCutShortAnywhereCostsOnlyItself) {
    for (const std::string victim : {R"((;FF[4]GM[11]SZ[5]PB[a\]b];B[a1]C[c\\](;W[b1])(;W[c1])))",
                                     "(;FF[4]PB[x]]SZ[5]SO[littlegolem];W[aa];B[bb])"}) {
        for (std::size_t length = 3; length < victim.size(); ++length) {
            for (const char* gap : {"", "\r\n"}) {
                const std::string text = sgf(";B[a1]") + victim.substr(0, length) + gap + sgf(";B[b2]");
                EXPECT_THAT(games_in(text), ElementsAre("5 a1", StartsWith("game 2, line"), "5 b2")) << text;
            }
        }
    }
}

TEST(Collection, ErrorsCountGamesAndLinesThroughTheFile) {
    EXPECT_THAT(
        games_in("Round 1 (;-)\n" + sgf(";B[a1]") + "\n(;GM[3])\n\nRound 2\n" + sgf("\n;B[f1]") + "(;B[k1])"),
        ElementsAre("5 a1", "game 2, line 3: a record of another game, not Hex: GM is '3'",
                    "game 3, line 7: move 1: 'f1' is off the board", "11 k1"));
}

TEST(Collection, AGameThatLostItsOpeningIsNotTakenForATitle) {
    EXPECT_THAT(games_in(sgf("") + "\nFF[4]SZ[5];B[a1])\n" + sgf("")),
                ElementsAre("5", "game 2, line 2: there are moves with no opening '(;'", "5"));
}

TEST(Collection, AGameQuotedInACommentIsNotAGame) {
    EXPECT_EQ(only_game("(;C[see\n(;FF[4\\]GM[11\\];B[a1\\])]SZ[5];B[c3])"), "5 c3");
}

TEST(Collection, EachGameHasItsOwnDialectAndCharacterSet) {
    std::vector<std::string> names;
    read_records(
        sgf("CA[latin1]PB[\xE9]") + R"((;FF[4]PB[\]SZ[5]SO[littlegolem]))" + sgf(R"(CA[UTF-8]PB[é\]])"),
        [&](const absl::StatusOr<Record>& record) {
            names.emplace_back(record.value().root().get("PB"));
            return true;
        });
    EXPECT_THAT(names, ElementsAre("é", "\\", "é]"));
}

TEST(Collection, ARowOfATableKeepsItsRatings) {
    std::vector<std::string> ratings;
    read_records("5\t-50\t200\twhite\ta1 c3\n5 b2 c3\n5\t0\t7\tblack\tc3\n",
                 [&](const absl::StatusOr<Record>& record) {
                     for (const char* name : {"BR", "WR"})
                         ratings.emplace_back(record.value().root().get(name));
                     return true;
                 });
    EXPECT_THAT(ratings, ElementsAre("-50", "200", "", "", "0", "7"));
}

}  // namespace
}  // namespace ziggurat
