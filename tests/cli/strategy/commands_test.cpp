#include <filesystem>

#include "tests/support/command.h"

namespace ziggurat {
namespace {

const Words kCentre{"--size", "3", "--expression", "b2.(b1|c1).(a3|b3)"};

std::string output_of(const Words& arguments, int exit_code = 0, const std::string& input = "") {
    const cli::Outcome outcome = cli::run(arguments, input);
    EXPECT_EQ(outcome.exit_code, exit_code)
        << testing::PrintToString(arguments) << outcome.out << outcome.err;
    return outcome.out;
}

int occurrences(const std::string& text, const std::string& piece) {
    int count = 0;
    for (std::size_t at = 0; (at = text.find(piece, at)) != std::string::npos; ++at) ++count;
    return count;
}

TEST(Verify, TakesAnExpression) {
    const auto verify = [](const Words& flags, const std::string& text, int exit_code) {
        return output_of(Words{"verify", "--expression", text} + flags, exit_code);
    };
    const Words three{"--size", "3"};
    EXPECT_THAT(verify(three, "B2 ∧ (b1 ∨ c1) ∧ (a3 ∨ b3)", 0), HasSubstr("verified: black wins on 3x3"));
    verify({"--size", "4"}, "c2.(c1|d1).(b3.(a4|b4) | (d2|c3).d3.(c4|d4))", 0);
    verify(three + Words{"--moves", "b2"}, "(b1|c1).(a3|b3)", 0);
    verify(three + Words{"--black", "b2", "--to-move", "black"}, "(b1|c1).(a3|b3)", 0);
    verify(three + Words{"--moves", "b2", "--winner", "white"}, "(b1|c1).(a3|b3)", 1);
    verify(three + Words{"--link", "b2,south"}, "a3|b3", 0);
    EXPECT_THAT(verify(three, "b2.(b1|c1)", 1), HasSubstr("} does not link north to south"));
    EXPECT_THAT(verify(three + Words{"--black", "b2", "--to-move", "b"}, "(b1|c1).(a3|c3)", 1),
                HasSubstr("c3} does not link north"));
    EXPECT_THAT(verify(three + Words{"--time", "0.000000001"}, "b2.(b1|c1)", 3), HasSubstr("unknown"));
    verify(three + Words{"--time", "600"}, "b2.(b1|c1).(a3|b3)", 0);
    verify(three + Words{"--moves", "b2"}, "((b1|c1)|b1).(a3|b3)", 0);
    cli::expect_refusal({"verify", "--size", "3", "--expression", "b2.(b1|"},
                        "expected a cell or '(' at the end");
    cli::expect_refusal({"verify", "--expression", "b2"}, "needs --size");
    cli::expect_refusal({"verify"}, "give one strategy file");
    cli::expect_refusal({"verify", "missing.strategy"}, "missing.strategy: No such file");
}

TEST(Verify, RefusesAHugeFileUnread) {
    const cli::Scratch scratch;
    const std::string path = scratch.write("huge", "ziggurat strategy 1\n");
    std::filesystem::resize_file(path, std::uintmax_t{1} << 31);
    cli::expect_refusal({"verify", path}, "too large");
}

TEST(WriteStrategy, WritesWhatVerifies) {
    const cli::Scratch scratch;
    const std::string path = scratch.path("out.strategy");
    for (const auto& [flags, verdict] : std::vector<std::pair<Words, std::string>>{
             {{"--size", "5"}, "black wins on 5x5, with black to move"},
             {{"--size", "5", "--moves", "a1"}, "white wins on 5x5, with white to move"},
             {{"--size", "5", "--moves", "b2", "--all-moves"}, "black wins on 5x5, with white to move"},
             {{"--size", "2", "--black", "a1:a2"}, "black wins on 2x2, with white to move"},
             {{"--size", "18x19"}, "white wins on 18x19, with black to move"},
             {{"--size", "7", "--link", "c5,south", "--region", "a5:d7"},
              "black links c5 to south on 7x7, with white"},
             {{"--size", "3", "--link", "a1,a3", "--region", "a2"},
              "black links a1 to a3 on 3x3, with black to move"},
         }) {
        EXPECT_EQ(solve_json(flags + Words{"--write-strategy", path})["strategy"]["file"], path);
        EXPECT_THAT(output_of({"verify", path}), HasSubstr(verdict));
    }
    solve_text({"--batch", "-", "--size", "4", "--write-strategy", scratch.path("all")}, 0, "a1\nd1\n");
    EXPECT_THAT(output_of({"verify", scratch.path("all/2.strategy")}), HasSubstr("--black d1"));
}

TEST(WriteStrategy, LeavesTheFileIfItHasNone) {
    const cli::Scratch scratch;
    const Words write{"--write-strategy", scratch.write("old", "kept"), "--force"};
    EXPECT_THAT(solve_text(Words{"--size", "11"} + write, kUnknown), HasSubstr("strategy: none written"));
    solve_text(Words{"--size", "7", "--moves", "a4", "--nodes", "20"} + write, kUnknown);
    solve_text(Words{"--size", "3", "--link", "a1,c3", "--region", "b2"} + write);
    cli::expect_refusal(Words{"solve", "--size", "3", "--batch", scratch.write("batch", "a1")} + write,
                        "cannot make this folder");
    cli::expect_refusal(
        {"solve", "--size", "13", "--moves", "a2", "--write-strategy", scratch.path("no/file")},
        "No such file");
    EXPECT_EQ(scratch.read("old"), "kept");
}

TEST(WriteStrategy, WorksOutWhatADatabaseKnows) {
    const cli::Scratch scratch;
    const Words flags{"--size", "6", "--moves", "a3", "--db", scratch.path("db"), "--db-work", "1"};
    solve_text(flags);
    EXPECT_EQ(solve_json(flags + Words{"--write-strategy", scratch.path("out")})["nodes"], 0);
    output_of({"verify", scratch.path("out")});
}

TEST(ShowStrategy, GivesSizesSetsAndPairs) {
    EXPECT_EQ(output_of(Words{"strategy", "--cell-sets"} + kCentre),
              "verified: black wins on 3x3, with black to move\nposition: --size 3 --to-move black\n"
              "expression: b2.(b1|c1).(a3|b3)\nsize: 5 moves in 2 parts\nsize without sharing: 5 moves\n"
              "plain proof tree: 13 moves\nsupport: 5 cells\ncell sets: 4\n"
              "  {b1 b2 a3}\n  {b1 b2 b3}\n  {c1 b2 a3}\n  {c1 b2 b3}\npairing: yes\npairs: b1-c1 a3-b3\n");
    const std::string typed = output_of({"strategy", "--patterns", "--memory", "16", "--size", "4",
                                         "--expression", "c2.(c1|d1).(b3.(a4|b4)|d3.(d2|c3).(c4|d4))"});
    EXPECT_THAT(typed, HasSubstr("pairing: no\n\nlocal patterns: 2, each verified\n"));
    EXPECT_THAT(typed,
                HasSubstr("subgoal: link the group beside {d2 b3 c3} to the group beside {a4 b4 c4 d4}"));
    output_of({"strategy", "--size", "3", "--expression", "b2"}, 1);
}

TEST(ShowStrategy, TrustsNoSubgoalForPatterns) {
    const std::string head = "ziggurat strategy 1\nsize 4\nto-move b\nwinner b\n";
    const Words patterns{"strategy", "-", "--patterns", "--memory", "16"};
    for (const char* body :
         {"1 = c1|d1 : a1 / c3\nroot c2.1.(b3.(a4|b4)|d3.(d2|c3).(c4|d4))\nend",
          "1 = b3.(a4|b4)|d3.(d2|c3).(c4|d4) : c1 d1 b2 d2 b3 c3 / a4 b4 c4 d4\nroot c2.(c1|d1).1\nend"}) {
        EXPECT_THAT(output_of(patterns, 0, head + body), HasSubstr("local patterns: 2,"));
    }
    EXPECT_THAT(
        output_of(
            patterns, 0,
            "ziggurat strategy 1\nsize 3\nto-move b\nwinner b\n1 = b1|c1 : a1 / c3\nroot b2.1.(a3|b3)\nend"),
        HasSubstr("local patterns: 1,"));
}

TEST(ShowStrategy, WritesTheRefutations) {
    const cli::Scratch scratch;
    EXPECT_THAT(
        output_of(Words{"strategy", "--trivial", "--memory", "16", "--out", scratch.path("out")} + kCentre),
        HasSubstr("trivial cells: a1 a2 c2 c3\nlosing openings: 4\n  a1 loses to b2, verified\n"));
    EXPECT_THAT(output_of({"verify", scratch.path("out/b3.strategy")}), HasSubstr("white wins"));
}

TEST(PlayStrategy, PlaysItAndSearchesElsewhere) {
    const cli::Scratch scratch;
    const std::string path = scratch.path("centre");
    output_of(Words{"strategy", "--write-strategy", path} + kCentre);
    EXPECT_EQ(
        output_of(
            {"--play-strategy", path, "--memory", "16"}, 0,
            "boardsize 3\ngenmove b\nplay w b3\ngenmove b\nboardsize 2\nplay b a1\nplay w b1\ngenmove b\n"),
        "= \n\n= b2\n\n= \n\n= a3\n\n= \n\n= \n\n= \n\n= a2\n\n");
    const std::string unsound =
        scratch.write("unsound", "ziggurat strategy 1\nsize 3\nto-move b\nwinner b\nroot b2\nend");
    cli::expect_refusal({"--play-strategy", unsound}, "the strategy fails: the cell set {b2}");
}

TEST(Draw, MakesEachKindOfPicture) {
    const auto draw = [](const std::string& kind, const Words& input) {
        const std::string svg = output_of(Words{"draw", "--memory", "16", "--as", kind} + input);
        EXPECT_THAT(svg, testing::AllOf(testing::StartsWith("<svg "), testing::EndsWith("</svg>\n")));
        return svg;
    };
    const std::string board = draw("board", {"5x4 a1 c2 b1"});
    EXPECT_EQ(occurrences(board, "data-cell"), 20);
    EXPECT_EQ(occurrences(board, "<circle"), 3);
    EXPECT_EQ(occurrences(draw("pairing", {"--size", "4x3", "--to-move", "white"}), ">6</text>"), 2);
    EXPECT_EQ(occurrences(draw("spider", kCentre), "stroke-width=\"8\""), 2);
    EXPECT_EQ(occurrences(draw("spider", {"--size", "3", "--moves", "b2"}), "stroke-width=\"8\""), 2);
    EXPECT_EQ(occurrences(draw("regions", kCentre), "fill=\"#9ecae9\""), 2);
    EXPECT_GT(occurrences(draw("regions", {ZIGGURAT_TEST_DATA "/c5-v1.strategy"}), "<g transform"), 2);
    EXPECT_THAT(output_of({"draw", "-"}, 0, "ziggurat strategy 1\nsize 2\nto-move b\nwinner b\nroot\nend"),
                HasSubstr("<svg "));
    cli::expect_refusal({"draw", "--as", "pairing", "--size", "5", "--moves", "c3"}, "not a pairing");
    cli::expect_refusal({"draw", "--as", "cake", "--size", "3"}, "'cake' is not one of board");

    const cli::Scratch scratch;
    solve_text({"--size", "3", "--all-moves", "--svg", scratch.path("map.svg")});
    EXPECT_EQ(occurrences(scratch.read("map.svg"), ">+</text>"), 5);
}

}  // namespace
}  // namespace ziggurat
