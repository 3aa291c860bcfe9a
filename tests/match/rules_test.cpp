#include <set>

#include "tests/match/arena.h"

namespace ziggurat::match {
namespace {

using Rules = Arena;

TEST_F(Rules, AMatchIsRecordedAndReported) {
    const cli::Outcome outcome = succeed(match(mock(), mock()));
    const auto played = games();
    EXPECT_EQ(played.at(1)["moves"], Json({"a1", "b1", "c1", "a2", "b2", "c2", "a3"}));
    EXPECT_EQ(played.at(1)["black"], "a");
    EXPECT_EQ(played.at(2)["black"], "b");
    EXPECT_EQ(played.at(2)["usage"]["black"]["moves"], 4);
    EXPECT_GT(played.at(2)["usage"]["white"]["peak_memory_mb"], 0);
    for (const char* part : {"GM[11]", "SZ[3]", "PB[b]", "PW[a]", "RE[B+]", ";B[a1]", ";W[b1]", ";B[a3]"}) {
        EXPECT_THAT(scratch.read("out/sgf/000002.sgf"), HasSubstr(part));
    }
    EXPECT_THAT(outcome.err, HasSubstr("2/2  a 1-1 b"));
    for (const char* part : {"Wins by opening", "Black won 2 (100.0%)", "Mean move", "Crosstable",
                             "a against b: 50.0%", "Pairs won 0, split 1, lost 0"}) {
        EXPECT_THAT(outcome.out, HasSubstr(part));
    }
}

TEST_F(Rules, EnginesHaveNamesStartUpCommandsAndFoldersOfTheirOwn) {
    scratch.write("home/.keep", "");
    succeed({"match", "--size", "3x2", "--games", "1", "--out", scratch.path("out"), "--init", "for_all",
             "--dir", scratch.path(""), "--engine", mock("log=log"), "--engine", mock("log=log"), "--dir",
             scratch.path("home"), "--init", "for_one %SEED"});
    EXPECT_THAT(scratch.read("home/log"), testing::ContainsRegex("for_all\nfor_one [0-9]+\n"));
    EXPECT_THAT(scratch.read("log"), testing::AllOf(HasSubstr("for_all"), Not(HasSubstr("for_one"))));
    EXPECT_EQ(games().at(1)["black"], "mock-1");
    EXPECT_EQ(games().at(1)["white"], "mock-2");
    EXPECT_EQ(games().at(1)["size"], "3x2");
}

TEST_F(Rules, ANameStaysText) {
    const Words command = match(mock(), mock(), {"--name", "\"]\\;W[é\xff"});
    succeed(command);
    succeed(command);
    EXPECT_EQ(games().at(1)["white"], "\"]\\;W[é\uFFFD");
    EXPECT_THAT(scratch.read("out/sgf/000001.sgf"), HasSubstr("PW[\"\\]\\\\;W\\[é\uFFFD]"));
}

TEST_F(Rules, OnlyAnEngineThatCanForgetKeepsItsProcess) {
    const auto starts = [&](const std::string& engine, const Words& flags, const std::string& out) {
        const std::string script = "echo >>" + quote_word(scratch.path(out + ".log")) + "; exec " + engine;
        succeed(match(mock(), "sh -c " + quote_word(script), Words{"--games", "3"} + flags, out));
        return occurrences(scratch.read(out + ".log"), "\n") - 1;  // Less the trial before the match.
    };
    EXPECT_EQ(starts(mock(), {}, "1"), 3);
    EXPECT_EQ(starts(mock(), {"--restart", "never"}, "2"), 1);
    EXPECT_EQ(starts(ziggurat("--nodes 5"), {}, "3"), 1);
    EXPECT_EQ(starts(ziggurat("--nodes 5"), {"--restart", "always"}, "4"), 3);
}

TEST_F(Rules, AnyWordForSwapGivesBothEnginesTheSameBoard) {
    const std::string openings = scratch.write("openings", "b1\n");
    for (const std::string word : {"swap-pieces", "swap-sides", "SWAP"}) {
        succeed(match(mock(file("log", word + ".black")), mock("swap=" + word + file("log", word + ".white")),
                      {"--swap", "--games", "1", "--openings", openings}, word));
        const Json moves = games(word).at(1)["moves"];
        EXPECT_THAT(Words(moves.begin(), moves.begin() + 4),
                    testing::ElementsAre("b1", "swap-pieces", "a1", "b1"));
        const std::string rebuild = "clear_board\nparam_game allow_swap 0\nplay white a2\n";
        EXPECT_THAT(scratch.read(word + ".black"), HasSubstr(rebuild + "genmove black\n"));
        EXPECT_THAT(scratch.read(word + ".white"), HasSubstr(rebuild + "play black a1\ngenmove white\n"));
        EXPECT_EQ(summary(word)["swaps"], 1);
    }
}

TEST_F(Rules, ASwapAfterMoveTwoIsIllegal) {
    succeed(match(mock(), mock("fault=swap-pieces after=1"), {"--swap", "--games", "1"}));
    EXPECT_EQ(games().at(1)["reason"], "illegal-move");
}

TEST_F(Rules, AResignationEndsTheGame) {
    succeed(match(mock(), mock("fault=Resign")));
    EXPECT_EQ(summary()["reasons"]["resignation"], 2);
    EXPECT_EQ(summary()["engines"][0]["pairs"], Json({0, 0, 1}));
}

TEST_F(Rules, EachEngineGetsTheClockInAFormThatItTakes) {
    int run = 0;
    const auto sent = [&](const std::string& dialect, const Words& clock) {
        const std::string out = std::to_string(++run);
        succeed(match(mock("dialect=" + dialect + file("log", out + ".log")), mock(), clock, out));
        EXPECT_EQ(summary(out)["reasons"]["connection"], 2);
        return scratch.read(out + ".log");
    };
    EXPECT_THAT(sent("gtp", {}), Not(HasSubstr("time")));
    EXPECT_THAT(sent("benzene", {}), Not(HasSubstr("time")));
    EXPECT_THAT(sent("gtp", {"--time", "90.5"}),
                HasSubstr("time_settings 0 90.5 1\ntime_left black 90.5 1\ngenmove"));
    EXPECT_THAT(sent("strict", {"--time", "90.5"}), HasSubstr("time_settings 0 90 1\n"));
    EXPECT_THAT(sent("strict", {"--time", "90.5"}), HasSubstr("time_left black 90 1\ngenmove"));
    EXPECT_THAT(sent("benzene", {"--time", "90.5"}), HasSubstr("param_wolve max_time 90.5\n"));
    EXPECT_THAT(sent("benzene", {"--game-time", "90"}), HasSubstr("time_left black 90\ngenmove"));
    const std::string fischer = sent("gtp", {"--game-time", "900", "--increment", "1000"});
    EXPECT_THAT(fischer, HasSubstr("time_settings 900 0 0\ntime_left black 900 0\n"));
    EXPECT_THAT(fischer, testing::ContainsRegex("time_left black 2[89][0-9.]+ 0\n"));
}

TEST_F(Rules, NashsArgumentEndsNoGameBeforeItBegins) {
    succeed(
        match(mock(), mock(), {"--size", "9", "--openings", "none", "--games", "2", "--adjudicate", "1"}));
    for (const auto& [number, game] : games()) EXPECT_GT(game["moves"].size(), 1);
}

TEST_F(Rules, AdjudicationGivesTheGameToTheSideThatWouldWinIt) {
    // On 3x3 the first moves that win are the middle row and the obtuse corners.
    const std::set<std::string> winning{"c1", "a2", "b2", "c2", "a3"};
    succeed(match(mock(), mock(), {"--openings", "all", "--games", "18", "--adjudicate"}));
    for (const auto& [number, game] : games()) {
        EXPECT_EQ(game["reason"], "adjudication");
        EXPECT_EQ(game["winner"], winning.contains(game["moves"][0]) ? "black" : "white") << game;
    }
    EXPECT_EQ(summary()["openings"].size(), 9);

    succeed(match(mock(), mock("swap=swap"),
                  {"--openings", scratch.write("centre", "b2"), "--swap", "--adjudicate"}, "swap"));
    EXPECT_EQ(games("swap").at(1)["winner"], "white");
    EXPECT_EQ(games("swap").at(2)["winner"], "black");
}

TEST_F(Rules, ThreeEnginesPlayARoundRobinOrAGauntlet) {
    const Words third{"--engine", mock("fault=resign"), "--name", "c", "--concurrency", "3"};
    EXPECT_THAT(succeed(match(mock(), mock(), third)).out,
                testing::ContainsRegex("\nc +0-2 +0-2 +\\. +4 +0.0%"));
    EXPECT_EQ(games().size(), 6);
    succeed(match(mock(), mock(), third + Words{"--tournament", "gauntlet"}, "gauntlet"));
    EXPECT_EQ(games("gauntlet").size(), 4);
    EXPECT_EQ(summary("gauntlet")["engines"][0]["wins"], 3);
}

TEST_F(Rules, AnSprtStopsOnceDecidedOrAtTheLastGame) {
    const Words command = Words{
        "match",    "--restart",          "never",  "--size", "2", "--openings", "none", "--engine", mock(),
        "--engine", mock("fault=resign"), "--sprt", "0,50"};
    for (int run = 0; run < 2; ++run) {
        EXPECT_THAT(succeed(command + Words{"--out", scratch.path("out")}).out,
                    HasSubstr("H1 accepted after 23 pairs"));
        EXPECT_EQ(games().size(), 46);
    }
    succeed(command + Words{"--games", "10", "--out", scratch.path("short")});
    EXPECT_EQ(summary("short")["sprt"]["verdict"], "undecided");
    EXPECT_EQ(games("short").size(), 10);
}

TEST_F(Rules, ZigguratPlaysSmallBoardsWithSwapOnAndOff) {
    for (const std::string swap : {"0", "1"}) {
        succeed(match(ziggurat("--nodes 10"), ziggurat("--nodes 10 --swap-meaning sides"),
                      {"--size", "1-4", "--games", "16", "--swap", swap, "--openings", "all"}, swap));
        EXPECT_EQ(summary(swap)["reasons"]["connection"], 16);
        EXPECT_EQ(summary(swap)["swaps"] > 0, swap == "1");
    }
}

TEST_F(Rules, SelfplayVariesWithNoFlags) {
    succeed({"selfplay", "--size", "4", "--games", "8", "--out", scratch.path("out")});
    std::set<Json> openings;
    for (const auto& [number, game] : games()) openings.insert(game["opening"]);
    EXPECT_EQ(openings.size(), 8);
    EXPECT_EQ(summary()["reasons"]["connection"], 8);
}

TEST_F(Rules, AGameWithoutItsPairIsSaidToBeLeftOutOfElo) {
    EXPECT_THAT(succeed(match(mock(), mock(), {"--games", "3"})).out, HasSubstr("Games left out of it: 1."));
}

TEST_F(Rules, APassGivesUpTheTurn) {
    succeed(match(mock("fault=pass"), mock("dialect=benzene")));
    EXPECT_EQ(games().at(1)["moves"], (Json{"pass", "a1", "pass", "b1", "pass", "c1"}));
    for (const auto& [number, game] : games()) EXPECT_EQ(game["reason"], "connection");
}

TEST_F(Rules, TwoPassesGoToTheSolverOrEndTheGameUnderTheirOwnName) {
    const std::string openings = scratch.write("book", "3 b2\n3 a1\n13 g7 a1 d10\n");
    succeed(match(mock("fault=pass"), mock("fault=pass"),
                  {"--openings", openings, "--size", "3,13", "--games", "5"}));
    for (const auto& [number, winner, reason] :
         {std::tuple{1, "black", "adjudication"}, {3, "white", "adjudication"}, {5, "black", "passes"}}) {
        EXPECT_EQ(games().at(number)["winner"], winner);
        EXPECT_EQ(games().at(number)["reason"], reason);
    }
}

TEST_F(Rules, AnEnginesNameStaysText) {
    const cli::Outcome outcome =
        succeed({"match", "--size", "2", "--games", "2", "--out", scratch.path("out"), "--engine",
                 mock("'name=é\x1b[2J\xC2\x9B'"), "--engine", mock()});
    EXPECT_THAT(outcome.out, HasSubstr("é\\x1b[2J\\xc2\\x9b"));
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("\x1b")));
}

TEST_F(Rules, AFileOfOpeningsMayHaveATitle) {
    succeed(match(mock(), mock(), {"--openings", scratch.write("book.txt", "My openings\r\n\r\nB2\r\n")}));
    EXPECT_EQ(games().at(1)["moves"][0], "b2");
}

}  // namespace
}  // namespace ziggurat::match
