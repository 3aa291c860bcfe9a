#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace ziggurat::cli {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string options_after(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--seed", "1"});
    const Outcome outcome = run(arguments, "param_ziggurat\n");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return outcome.out;
}

TEST(Config, TheExamplesLoadAndPlay) {
    const std::filesystem::path folder = ZIGGURAT_SOURCE_DIR "/configs";
    for (const auto& [name, setting] : {std::pair{"casual.conf", "] time 1\n"},
                                        {"tournament.conf", "] game-time 300\n"},
                                        {"benzene.conf", "] swap-meaning sides\n"},
                                        {"analysis.conf", "] time 30\n"}}) {
        const Outcome outcome = run({"--config", folder / name}, "param_ziggurat\nboardsize 3\ngenmove b\n");
        EXPECT_THAT(outcome.out, HasSubstr(setting)) << outcome.err;
        EXPECT_THAT(outcome.out, testing::ContainsRegex("= [a-c][1-3]\n\n$"));
    }
}

TEST(Config, AFileAsPeopleSaveItMeansTheSameAsFlags) {
    const Scratch scratch;
    const std::string expected = options_after({"--time", "0.5", "--allow-swap", "1", "--log-level", "off"});
    for (const char* text :
         {"time = 0.5\nallow-swap = 1\nlog-level = off\n",
          "\xEF\xBB\xBF[engine]\r\n\r\n\tTIME\t=\t.5 # quick\r\nAllow_Swap=Yes\r\nlog-level = \"OFF\"",
          "# old Macintosh\rtime = 9\rtime = 0.5\rallow-swap = true\rlog-level = off\r"}) {
        EXPECT_EQ(options_after({"--config", scratch.write("a.conf", text)}), expected) << text;
    }
    const std::string script =
        "\xEF\xBB\xBF# set-up\r\nPARAM_GAME allow_swap 1\r\n\r\nparam_ziggurat time 0.5 log-level off";
    EXPECT_EQ(options_after({"--config", scratch.write("a.HTP", script)}), expected);
}

TEST(Config, FlagsOverrideEitherKindOfFile) {
    const Scratch scratch;
    const std::string expected = options_after({"--time", "3", "--nodes", "7"});
    for (const std::string& file : {scratch.write("a.conf", "time = 1\nnodes = 7\n"),
                                    scratch.write("a.htp", "param_ziggurat time 1 nodes 7\n")}) {
        EXPECT_EQ(options_after({"--time", "3", "--config", file}), expected);
    }
}

TEST(Config, BenzenesFlagsAndKeysSetOurOptions) {
    const Scratch scratch;
    const auto after = [&](const std::string& script) {
        return options_after({"--config", scratch.write("a.htp", script), "--quiet", "--use-logfile=false",
                              "--seed=-1", "--logfile-name", scratch.path("log"), "--logfile-level", "fine",
                              "--boardsize", "9"});
    };
    EXPECT_EQ(after("param_mohex max_memory 67108864 num_threads 3 max_games 9999 use_rave 0"),
              options_after({"--memory=64", "--threads=3", "--nodes=5000", "--time=10", "--log-level=off"}));
    EXPECT_EQ(after("param_wolve max_time 1.5 tt_bits 20 ponder 1 max_depth 4"),
              options_after({"--memory=128", "--time=1.5", "--ponder=1", "--log-level=off"}));
}

TEST(Config, AScriptSetsUpTheGameAndPrintsNothing) {
    const Scratch scratch;
    const std::string script = scratch.write("a.htp", "boardsize 5\nplay b c3\nshowboard\n");
    EXPECT_EQ(run({"--config", script}, "list_stones b\n").out, "= c3\n\n");
}

TEST(Config, MistakesNameTheFileTheLineAndTheCause) {
    const Scratch scratch;
    const auto refuses = [&](const std::string& name, const std::string& text, const std::string& cause) {
        expect_refusal({"--config", scratch.write(name, text)}, name + cause);
    };
    refuses("a.conf", "# note\r\ntime = 1\r\nspeed = 2\r\n", ":3: unknown option 'speed'");
    refuses("a.conf", "time = 0,5\n", ":1: time: '0,5' is not a time");
    refuses("a.conf", "time =\n", ":1: time: '' is not a time");
    refuses("a.conf", "\ntime 1\n", ":2: 'time 1' is not of the form key = value");
    refuses("a.conf", "t\0i\0"s, ": not text");
    refuses("a.conf", std::string((1 << 20) + 1, '\n'), ": too large");
    refuses("a.htp", "name\nboardsize 20\n", ":2: 'boardsize': unacceptable size");
    refuses("a.htp", "nonsense\n", ":1: 'nonsense': unknown command");
    expect_refusal({"--config", scratch.path("absent.conf")}, "absent.conf: No such file");
    expect_refusal({"--config", scratch.path("")}, "Is a directory");
}

}  // namespace
}  // namespace ziggurat::cli
