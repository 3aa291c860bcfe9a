#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "tests/match/arena.h"

namespace ziggurat::match {
namespace {

struct FaultCase {
    const char* kind;
    const char* reason;
    const char* detail;
};

void PrintTo(const FaultCase& fault, std::ostream* out) { *out << fault.kind; }

class EachFault : public Arena, public testing::WithParamInterface<FaultCase> {};

TEST_P(EachFault, HasItsOwnNameAndCostsOneGame) {
    const auto [kind, reason, detail] = GetParam();
    const bool silent = std::string(kind) == "hang" || std::string(kind) == "unfinished";
    const std::string faulty = mock(std::string("fault=") + kind + file("once", "struck"));
    const cli::Outcome outcome =
        succeed(match(mock(), faulty, {"--restart", "never", "--timeout", silent ? "1" : "100"}));

    const auto played = games();
    EXPECT_EQ(played.at(1)["reason"], reason);
    EXPECT_EQ(played.at(1)["winner"], "black");
    EXPECT_EQ(played.at(1)["moves"], Json{"a1"});
    EXPECT_THAT(played.at(1)["detail"], HasSubstr(detail));
    EXPECT_EQ(played.at(2)["reason"], "connection");
    EXPECT_EQ(summary()["engines"][1]["lost_by"][reason], 1);
    EXPECT_THAT(outcome.err, HasSubstr(std::string("game 1: b loses (") + reason));
}

INSTANTIATE_TEST_SUITE_P(
    Match, EachFault,
    testing::Values(FaultCase{"exit", "crash", "exited with code 3 after writing \"out of cheese\""},
                    FaultCase{"signal", "crash", "signal 9"}, FaultCase{"hang", "hang", "no reply"},
                    FaultCase{"occupied", "illegal-move", "a1 is occupied"},
                    FaultCase{"z99", "illegal-move", "off the board"},
                    FaultCase{"swap-pieces", "illegal-move", "the swap rule is off"},
                    FaultCase{"banana", "malformed-reply", "not a move"},
                    FaultCase{"binary", "malformed-reply", "not a move"},
                    FaultCase{"chatter", "malformed-reply", "not a GTP reply"},
                    FaultCase{"unfinished", "malformed-reply", "no empty line"},
                    FaultCase{"endless", "malformed-reply", "over 1 MiB"},
                    FaultCase{"refuse", "refusal", "? cannot"}));

using Faults = Arena;

TEST_F(Faults, ALateMoveLosesOnTimeUnlessForgiven) {
    const Words clock{"--time", "0.01", "--time-margin", "0"};
    const auto run = [&](const Words& flags, const std::string& out) {
        // The other engine is forgiven, so that a busy machine cannot change the result.
        succeed(Words{"match", "--size", "2", "--games", "1", "--openings", "none", "--out",
                      scratch.path(out), "--engine", mock(), "--forgive-overrun", "--engine",
                      mock("fault=slow")} +
                flags);
        return games(out).at(1);
    };
    const Json lost = run(clock, "strict");
    EXPECT_EQ(lost["reason"], "time");
    EXPECT_GE(lost["usage"]["white"]["longest"], 0.1);
    EXPECT_THAT(scratch.read("strict/sgf/000001.sgf"), HasSubstr("RE[B+T]"));
    EXPECT_EQ(run(Words{"--forgive-overrun"} + clock, "lenient")["reason"], "connection");
    EXPECT_EQ(run({"--game-time", "0.05", "--time-margin", "0"}, "whole")["reason"], "time");
}

TEST_F(Faults, AFloodOnStderrAndWindowsLineEndsDoNoHarm) {
    succeed(match(mock("flood=1"), mock("crlf=1")));
    EXPECT_EQ(summary()["reasons"]["connection"], 2);
}

TEST_F(Faults, AnEngineThatCannotStartIsAnErrorAndLeavesNoFolder) {
    const auto refuse = [&](const std::string& command, const Words& flags, const std::string& cause) {
        cli::expect_refusal(match(mock(), command, flags), cause);
        EXPECT_FALSE(std::filesystem::exists(scratch.path("out"))) << cause;
    };
    refuse("no-such-engine", {}, "cannot start 'no-such-engine': 'no-such-engine' is not on the PATH");
    refuse("./no/such/engine", {}, "No such file");
    refuse(quote_word(scratch.write("plain", "text")), {}, "Permission denied");
    refuse("sh -c 'echo no licence >&2; exit 4'", {}, "exited with code 4 after writing \"no licence\"");
    refuse("cat", {}, "is not a GTP reply");
    refuse("sleep 600", {"--start-timeout", "1"}, "no reply in 1 s");
    refuse(mock(), {"--dir", scratch.path("absent")}, "absent: No such file");
    refuse(mock(), {"--init", "unheard_of"}, "unheard_of: answered '? unknown command'");
    refuse(mock(), {"--size", "13-14"}, "boardsize 14 14: answered '? unacceptable size'");
}

// A wrapper script's hung child holds a named pipe, which ends only when all who hold it are dead.
TEST_F(Faults, NoProcessOutlivesTheRunner) {
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        const std::string tag = std::to_string(signal);
        ASSERT_EQ(mkfifo(scratch.path("pipe" + tag).c_str(), 0600), 0);
        const int pipe = open(scratch.path("pipe" + tag).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        const std::string wrapper =
            scratch.write("wrapper", "exec 7>" + quote_word(scratch.path("pipe" + tag)) + "\nsleep 900 &\n" +
                                         mock("fault=hang" + file("once", "hung" + tag)) + "\nexit\n");
        cli::Process runner(match(mock(), "sh " + quote_word(wrapper), {}, "out" + tag));
        wait_for("hung" + tag);
        runner.send_signal(signal);
        EXPECT_EQ(runner.wait().exit_code, signal == SIGKILL ? -1 : 128 + signal);

        fcntl(pipe, F_SETFL, 0);
        char byte = 0;
        EXPECT_EQ(read(pipe, &byte, 1), 0);
        close(pipe);
        EXPECT_TRUE(games("out" + tag).empty());
    }
}

}  // namespace
}  // namespace ziggurat::match
