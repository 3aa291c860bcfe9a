// Commands as people type them, and files as they save them.

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sched.h>
#include <unistd.h>

#include <cstdlib>

#include "tests/support/process.h"

namespace ziggurat::cli {
namespace {

using testing::HasSubstr;

std::string as_utf16(const std::string& ascii) {
    std::string wide = "\xFF\xFE";
    for (const char c : ascii) wide += {c, '\0'};
    return wide;
}

TEST(Everyday, AGameMayBeTheOperand) {
    for (const auto& [operand, game] :
         {std::pair{"b4e7g3", "11 b4 e7 g3\n"},
          {"9,b3:se5f4", "9 b3 swap-pieces e5 f4\n"},
          {"#13,c2j10d9 b", "13 c2 j10 d9\n"},
          {"https://playhex.org/hexplorer#9c1,c2:se5", "9 c2 swap-pieces e5\n"}}) {
        EXPECT_EQ(run({"convert", operand, "--to", "moves"}).out, game);
    }
    expect_refusal({"convert", "a1", "--to", "moves"}, "No such file");
}

TEST(Everyday, EveryReaderTakesTheFlagsThatSettleARecord) {
    const Scratch scratch;
    const std::string games = scratch.write("games", "1. a1\n1. b1 2. swap\n");
    const std::vector<std::string> flags{games, "--size", "3", "--game", "2", "--swap-meaning", "sides"};
    const auto run_with = [&](std::vector<std::string> words) {
        words.insert(words.end(), flags.begin(), flags.end());
        const Outcome outcome = run(words);
        EXPECT_EQ(outcome.exit_code, 0) << words[0] << ": " << outcome.err;
        return outcome.out;
    };
    EXPECT_EQ(run_with({"convert", "--to", "moves"}), "3 b1 swap-sides\n");
    EXPECT_THAT(run_with({"solve"}), HasSubstr("position: --size 3 --black b1 --to-move white\n"));
    EXPECT_THAT(run_with({"review"}), HasSubstr("White swap-sides"));
    EXPECT_THAT(run_with({"play", "--color", "white"}), HasSubstr("Your move, White."));
    EXPECT_THAT(run_with({"analyze"}), HasSubstr("result win"));
    expect_refusal({"solve", games}, "--game N");
}

TEST(Everyday, ListsAddUpAndASetUpMovesAsTheFlagsDo) {
    const std::string answer =
        run({"solve", "--size", "5", "--black", "c3", "--black", "a1", "--white", "b1", "--to-move", "white"})
            .out;
    EXPECT_THAT(answer, HasSubstr("winner: black\n"));
    EXPECT_THAT(answer, HasSubstr("position: --size 5 --black a1,c3 --white b1 --to-move white\n"));
    EXPECT_THAT(run({"solve", "--size", "4", "--moves", "1. a1", "--moves", "2. b2"}).out,
                HasSubstr("--black a1 --white b2"));
    EXPECT_THAT(run({"solve", "(;GM[11]SZ[5];AB[a1])"}).out,
                testing::StartsWith("to move: white\nwinner: white\n"));
    EXPECT_THAT(run({"solve", "(;GM[11]SZ[4];W[a1])", "--after", "0"}).out,
                testing::StartsWith("to move: white\n"));
}

TEST(Everyday, ASwitchLeavesTheRecordAlone) {
    const Scratch scratch;
    const std::string record = scratch.write("g.sgf", "(;SZ[5];B[c3];W[c2])");
    for (const char* flag : {"--allow-swap", "--resign", "--ponder"})
        EXPECT_THAT(run({"play", flag, record}).out, HasSubstr("d  e\n")) << flag;
}

TEST(Everyday, HintsKnowTheSwapRule) {
    const std::vector<std::string> flags{"--allow-swap", "--nodes", "20", "--threads", "1"};
    const auto hint = [&](std::vector<std::string> words) {
        words.insert(words.end(), flags.begin(), flags.end());
        return run(words, "hint\n").out;
    };
    EXPECT_THAT(hint({"play", "--size", "13"}), HasSubstr("Hint: g3, a fair first move"));
    EXPECT_THAT(hint({"play", "13 g7", "--color", "white"}), HasSubstr("Hint: swap"));
    EXPECT_THAT(hint({"play", "13 a1", "--color", "white"}), testing::ContainsRegex("Hint: [a-m][0-9]"));
    EXPECT_THAT(hint({"play", "4 d1", "--color", "white"}), HasSubstr("Hint: swap, which is proved to win"));
}

TEST(Everyday, EveryKindOfFileMayBeUtf16) {
    const Scratch scratch;
    const auto wide = [&](const char* name, const std::string& text) {
        return scratch.write(name, as_utf16(text));
    };
    EXPECT_THAT(run({"--config", wide("conf", "level = 3\r\n")}, "param_ziggurat\n").out,
                HasSubstr("level 3\n"));
    EXPECT_THAT(run({"solve", "--batch", wide("batch", "3 b2\r\n")}).out, HasSubstr("1\twhite\tblack"));
    EXPECT_EQ(run({"verify",
                   wide("s", "ziggurat strategy 1\r\nsize 1\r\nto-move b\r\nwinner b\r\nroot a1\r\nend\r\n")})
                  .exit_code,
              0);
    const std::string openings =
        wide("openings", "Size,Moves\r\n\"5\",\"a2 c3\"\r\n1. a2 2. swap\r\n#5,b1\r\n");
    ASSERT_EQ(run({"selfplay", "--size", "5", "--swap", "--nodes", "1", "--openings", openings, "--out",
                   scratch.path("m")})
                  .exit_code,
              0);
    EXPECT_THAT(scratch.read("m/match.json"),
                testing::ContainsRegex("\"5 a2 c3\",\\s+\"5 a2 swap-pieces\",\\s+\"5 b1\""));
}

TEST(Everyday, AConfigOfGtpCommandsNeedsNoSpecialName) {
    const Scratch scratch;
    const std::string config =
        scratch.write("tmp1234",
                      "# For MoHex.\nparam_mohex max_time 3\nparam_dfpn db_bak_period 48:00:00\n"
                      "param_dfpn tt_bak_start \"2012-Feb-11 12:00:00\"\n");
    EXPECT_THAT(run({"--config", config}, "param_ziggurat\n").out, HasSubstr("time 3\n"));
    expect_refusal({"--config", scratch.write("typo", "time 3\n")}, "of the form key = value");
}

TEST(Everyday, ThreadsFollowTheCoresThatMayBeUsed) {
    const Outcome outcome = Process({"-c", R"(echo param_ziggurat | taskset -c "$1" "$0")", ZIGGURAT_PROGRAM,
                                     std::to_string(sched_getcpu())},
                                    "sh")
                                .wait();
    EXPECT_THAT(outcome.out, HasSubstr("threads 1\n"));
}

TEST(Everyday, ANewcomerIsPointedToHelpAndToPlay) {
    EXPECT_EQ(run({"help"}).out, run({"--help"}).out);
    EXPECT_THAT(run({"help", "solve"}).out, testing::StartsWith("Usage: ziggurat solve"));

    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    ASSERT_EQ(write(terminal, "quit\n", 5), 5);
    EXPECT_THAT(Process({"-c", R"("$0" <"$1")", ZIGGURAT_PROGRAM, ptsname(terminal)}, "sh").wait().err,
                HasSubstr("ziggurat play"));
    close(terminal);
    EXPECT_EQ(run({}, "quit\n").err, "");
}

}  // namespace
}  // namespace ziggurat::cli
