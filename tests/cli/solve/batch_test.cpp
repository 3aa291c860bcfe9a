#include "tests/support/command.h"
#include "tests/support/positions.h"

namespace ziggurat {
namespace {

std::vector<Json> batch(const std::string& text, const Words& flags = {}, int exit_code = 0) {
    return solve_lines(Words{"--batch", "-"} + flags, exit_code, text);
}

TEST(Batch, EveryFormOfALineGivesOneAnswer) {
    std::vector<Json> answers = batch(
        "\xEF\xBB\xBFPositions to solve\r\n"
        "size\tmoves\tto move\twinner\r\n"
        "4 a1 c2 b1\r\n"
        "\r\n"
        "# A remark.\r\n"
        ",,,\r\n"
        "4\ta1 c2 b1\twhite\tblack\t2.9\r\n"
        "4,\"A1 C2 B1\",White,a remark\r\n"
        "4 a1 c2 b1 w black  # A remark.\r\n"
        "a1 c2 b1\r\n"
        "--size 4 --black 'a1 b1' --white c2 --moves '' --to-move white\r\n"
        "https://hexworld.org/board/#4c1,a1c2b1\r\n"
        "(;SZ[4]C[#1]AB[a1][b1]AW[c2]PL[W])",
        {"--size", "4"});
    std::vector<int> lines;
    for (Json& answer : answers) {
        lines.push_back(answer["line"]);
        for (const char* key : {"line", "seconds"}) answer.erase(key);
        EXPECT_EQ(answer, answers[0]);
    }
    EXPECT_THAT(lines, testing::ElementsAre(3, 7, 8, 9, 10, 11, 12, 13));
}

TEST(Batch, EachRowIsThePositionThatItNames) {
    const auto position_of = [](const std::string& text) {
        const Json answer = batch(text, {"--size", "5"}).at(0);
        return answer["black"].dump() + answer["white"].dump() + answer["to_move"].dump();
    };
    for (const char* text :
         {"https://hexworld.org/board/#5c1,a1c3\twhite",
          "first,https://hexworld.org/board/#5c1,a1c3,white,a remark", "#5,a1c3 w",
          "(;SZ[5];B[a1];W[c3])\twhite\t(a remark)", "size,black,white,to move\n5,a1,c3,white",
          "Turn;White;Black\nw;c3;a1", "id,moves,best,to_move\n3,\"a1,c3\",b2,white", "1 a1 2 c3 white"}) {
        EXPECT_EQ(position_of(text), R"(["a1"]["c3"]"white")") << text;
    }
    for (const char* text :
         {"size,moves,winner\n5,a1 c3,white", "link\twinner\n#5c1,a1c3\twhite",
          "size moves winner\n5 a1 c3 white", "Size;Opening;Winner\n5;a1 c3;white",
          "size,name,moves\n5,\"Puzzle #3\",a1 c3", "size,white stones,black stones\n5,c3,a1"}) {
        EXPECT_EQ(position_of(text), R"(["a1"]["c3"]"black")") << text;
    }
    EXPECT_EQ(batch("size,black,white\n5,a1 b1,c3 d3").at(0)["winner"], "white");
}

TEST(Batch, ARowIsNotTakenForATitleOrForAnotherPosition) {
    const cli::Scratch scratch;
    for (const auto& [text, cause] : {std::pair{"Game A 5 a1 c3\n5 b2", ":1: 'game'"},
                                      {"size,moves\nn/a,a1\n5,b2", ":2: size"},
                                      {"size,moves\n#REF!,a1\n5,b2", ":2: size"},
                                      {"size,moves,reply\n5,a1,c3", "this column holds cells"},
                                      {"n,moves\n7,a1", "may hold a size"},
                                      {"size,name,moves\n5,Puzzle # 3,a1", "ends before the column 'moves'"},
                                      {"size,white,black\n5;a1;c3", "ends before the column"},
                                      {"Top 10 openings\na1", "A title that holds '10'"},
                                      {"n/a,,black\n5,b2", ":1: 'n/a'"},
                                      {"Puzzles for 7x7\n5 b2", ":1: 'puzzles'"},
                                      {"Size: 7\nb2", "belongs in --size"},
                                      {"5,a1 b1,c3 d3", "two columns hold cells"},
                                      {"5,black,a1 b2", "after the side to move"},
                                      {"size,moves,player\n5,a1,black", "name it 'to move' or 'winner'"},
                                      {"white,#5,a1b1", "straight after the record"},
                                      {"#5,a1 #5,b1", "two links"},
                                      {"5 1. a1 3. b2", "move number 2 is missing"}}) {
        cli::expect_refusal(solve_command({"--size", "5", "--batch", scratch.write("batch", text)}), cause);
    }
}

TEST(Batch, ReadsTheTablesOfTheTests) {
    const std::vector<LabelledPosition> rows = read_positions("openings-7x7.tsv");
    const std::vector<Json> answers =
        solve_lines({"--batch", ZIGGURAT_TEST_DATA "/openings-7x7.tsv", "--shard", "25/25"});
    ASSERT_EQ(answers.size(), 1);
    EXPECT_EQ(answers[0]["winner"], rows.back().answer);
    EXPECT_EQ(answers[0]["line"], 27);
}

TEST(Batch, PrintsARowEachAndGoesOnPastAnUnknown) {
    EXPECT_THAT(
        solve_text({"--batch", "-", "--nodes", "4"}, kUnknown, "9 a1\n3 a1\n3 b2 white\n"),
        testing::MatchesRegex("# line[^\n]*\n1\twhite\tunknown\t-\t4\t[0-9.]+\n"
                              "2\twhite\twhite\tb2\t[0-9]\t[0-9.]+\n3\twhite\tblack\t-\t[0-9]\t[0-9.]+\n"));
}

TEST(Batch, AFileWithNoPositionIsAnErrorUnlessItIsAComment) {
    EXPECT_TRUE(batch("# solved\n").empty());
    for (const char* text : {"", "Dear sir\nnothing here\n"}) EXPECT_TRUE(batch(text, {}, 2).empty());
}

TEST(Batch, ShardsTakeThePositionsInTurn) {
    const std::string text = "1\n# Not counted.\n2\n3\n4\n2x3\n";
    const std::vector<Json> second = batch(text, {"--shard", "2/3"});
    ASSERT_EQ(second.size(), 2);
    EXPECT_EQ(second[0]["line"], 3);
    EXPECT_EQ(second[1]["line"], 6);
    EXPECT_THAT(batch(text, {"--shard", "6/6"}), testing::IsEmpty());
}

TEST(Batch, OneBadLineStopsItBeforeAnyWork) {
    const cli::Scratch scratch;
    const auto refuse = [&](const std::string& line, const std::string& cause) {
        cli::expect_refusal(solve_command({"--batch", scratch.write("batch", "3 a1\n" + line)}),
                            "batch:2: " + cause);
    };
    refuse("3 a1 a1", "moves: a1 is occupied");
    refuse("3 a1 blak", "'blak' is not a move or a colour");
    refuse("3 black a1 white b2", "'a1' is not expected after the side to move");
    refuse("3\ta1\t\tblack", "the column after the moves is empty");
    refuse("a1 b2", "no size");
    refuse("some words", "'some' is not a move");
    refuse("--size 3 --black a1 b2", "'b2' is not a flag");
    refuse("--size 3 --json", "unrecognised option");
    refuse(std::string(100'000, '3'), "too long");
}

}  // namespace
}  // namespace ziggurat
