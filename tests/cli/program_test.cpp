#include <gmock/gmock.h>

#include <set>

#include "tests/support/process.h"

namespace ziggurat::cli {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::MatchesRegex;

std::string self_play(int moves) {
    std::string commands;
    for (int i = 0; i < moves; ++i) commands += i % 2 == 0 ? "genmove b\n" : "genmove w\n";
    return commands;
}

TEST(Program, AnswersWhatWasSentAndEndsWithItsInput) {
    const Outcome outcome = run({"--nodes", "20"}, "1 name\r\nboardsize 5\ngenmove b\n2 protocol_version");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.out, MatchesRegex("=1 ziggurat\n\n= \n\n= [a-e][1-5]\n\n=2 2\n\n"));
    EXPECT_EQ(outcome.err, "");
}

TEST(Program, QuitEndsItWhileStdinIsOpen) {
    Process engine({});
    engine.send("quit\n");
    const Outcome outcome = engine.wait();
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(outcome.out, "= \n\n");
}

TEST(Program, AnInterruptEndsAnEndlessCommandAndNoLaterOne) {
    Process engine({"--time", "100000", "--threads", "2", "--log-level", "off"});
    engine.send("play w a1\n");
    EXPECT_EQ(engine.reply(), "= ");
    for (const auto& [command, reply] : {std::pair{"dfpn-solve-state b", "= empty"},
                                         {"dfpn-solver-find-winning b", "= "},
                                         {"genmove b", "= [a-k][0-9]+"}}) {
        engine.send(std::string("name\n") + command + "\n");
        EXPECT_EQ(engine.reply(), "= ziggurat");
        engine.send("# interrupt\n");
        EXPECT_THAT(engine.reply(), MatchesRegex(reply));
    }
    engine.send("boardsize 5\nplay b a1\ndfpn-solve-state w\nquit\n");
    EXPECT_EQ(engine.wait().out, "= \n\n= \n\n= white\n\n= \n\n");
}

TEST(Program, ExitsWhenNobodyReadsItsOutput) {
    for (const std::string then : {"", "boardsize 13\ndfpn-solve-state b\n"}) {
        Process engine({});
        engine.send("name\n" + then);
        engine.reply();
        if (!then.empty()) engine.reply();
        engine.close_stdout();
        EXPECT_EQ(engine.wait().exit_code, 0);
    }
}

TEST(Program, ASeedAndANodeLimitRepeatAGame) {
    const std::vector<std::string> flags{"--threads", "1", "--seed", "7", "--nodes", "60"};
    const std::string input = "boardsize 7\n" + self_play(50) + "final_score\n";
    const std::string game = run(flags, input).out;
    EXPECT_THAT(game, ContainsRegex("= resign\n\n.*= [BW]\\+\n\n$"));
    EXPECT_EQ(run(flags, input).out, game);
}

TEST(Program, GamesVaryWithoutASeed) {
    std::set<std::string> games;
    for (int i = 0; i < 8; ++i) games.insert(run({"--nodes", "20"}, self_play(10)).out);
    EXPECT_GE(games.size(), 4U);
}

TEST(Program, LogsToStderrAndToAFileOnlyWhenAsked) {
    const Scratch scratch;
    const std::string input = "boardsize 3\ngenmove b\n";
    const Outcome console = run({"--log-level", "info", "--seed", "42"}, input);
    EXPECT_THAT(console.out, MatchesRegex("= \n\n= [a-c][1-3]\n\n"));
    EXPECT_THAT(console.err, ContainsRegex("seed 42\n.*black [a-c][1-3]: .* nodes"));

    EXPECT_EQ(run({"--logfile-name", scratch.path("a.log")}, input).err, "");
    EXPECT_THAT(scratch.read("a.log"), HasSubstr(" nodes"));

    const std::string set_file = "param_ziggurat logfile-name \"";
    const Outcome later =
        run({}, set_file + scratch.path("b.log") + "\"\n" + set_file + scratch.path("") + "\"\n" + input);
    EXPECT_THAT(later.out, HasSubstr("= \n\n? logfile-name: "));
    EXPECT_THAT(scratch.read("b.log"), HasSubstr(" nodes"));
}

TEST(Flags, ReachTheOptionsAndTheLastOfTwoWins) {
    const Outcome outcome =
        run({"gtp", "--TIME=0.5", "--seed", "1", "--allow-swap", "--memory", "32", "--seed", "2"},
            "param_ziggurat\n");
    for (const char* line : {"] time 0.5\n", "] seed 2\n", "] allow-swap 1\n", "] memory 32\n"}) {
        EXPECT_THAT(outcome.out, HasSubstr(line));
    }
    EXPECT_THAT(run({}, "param_ziggurat\n").out, ContainsRegex("threads [1-4]\n.*memory 512\n"));
}

TEST(Flags, HelpAndVersion) {
    const Outcome help = run({"--help"});
    EXPECT_EQ(help.exit_code, 0);
    EXPECT_THAT(help.out, ContainsRegex("bench .*--time SECONDS .*--config FILE "));
    EXPECT_THAT(run({"bench", "-h"}).out, HasSubstr("Usage: ziggurat bench"));
    EXPECT_EQ(run({"--version"}).out + "\n", "ziggurat" + run({}, "version\n").out.substr(1));
}

TEST(Flags, MistakesAreNamed) {
    expect_refusal({"--time", "-1"}, "time: '-1' is not a time");
    expect_refusal({"--time", "nan"}, "time: 'nan' is not a time");
    expect_refusal({"--time", "1e300"}, "time: '1e300' is not a time");
    expect_refusal({"--nodes", "-1"}, "nodes: '-1' is not a whole number");
    expect_refusal({"--threads", "0"}, "threads: '0' is not a whole number");
    expect_refusal({"--memory", "1000000000000"}, "memory: '1000000000000' is not a whole number");
    expect_refusal({"--log-level", "loud"}, "log-level: 'loud' is not one of");
    expect_refusal({"--time"}, "'--time' is missing");
    expect_refusal({"--thread", "1"}, "'--thread'");
    expect_refusal({"--two\nlines"}, "'--two");
    expect_refusal({"--time", "1", "2"}, "'2' is not a flag");
    expect_refusal({"bunch"}, "'bunch' is not a command");
    expect_refusal({"--logfile-name", ZIGGURAT_SOURCE_DIR}, "logfile-name: ");
}

// The total of nodes and the signature.
std::string bench_figures(const std::string& network = "") {
    const std::string out = run({"bench", "--network", network}).out;
    const std::string summary = out.substr(out.find("\nnodes: "));
    EXPECT_THAT(summary, MatchesRegex("\nnodes: [0-9]+\nnodes per second: [0-9]+\nsignature: [0-9a-f]{8}\n"));
    return summary.substr(0, summary.find("nodes per")) + summary.substr(summary.find("signature"));
}

TEST(Bench, CountsNodes) { EXPECT_THAT(bench_figures(), ContainsRegex("nodes: [1-9]")); }

// A change that is meant to alter the search or the solver puts its new figures here.
TEST(Bench, HasItsStoredSignatureWithASmallFixedNetwork) {
    if (std::string_view(ZIGGURAT_KERNEL_WORDS) != "12346")
        GTEST_SKIP() << "Tables differ with the width of a cell set.";
    EXPECT_EQ(bench_figures(ZIGGURAT_TEST_DATA "/c46fe31/training/best.network"),
              "\nnodes: 2937\nsignature: e6dee5d5\n");
}

TEST(SlowBench, RepeatsItsNodesAndSignature) { EXPECT_EQ(bench_figures(), bench_figures()); }

}  // namespace
}  // namespace ziggurat::cli
