// Replays the files in transcripts/. In them each command is followed by the lines of its reply and then by
// an empty line, unless the reply is a bare success. White space at the end of a line does not count.

#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>

#include "tests/gtp/client.h"

namespace ziggurat::gtp {
namespace {

class Transcript : public testing::TestWithParam<std::string> {};

TEST_P(Transcript, IsAnsweredAsWritten) {
    Client client;
    std::istringstream lines(source_file("tests/gtp/transcripts/" + GetParam() + ".gtp"));
    int commands_sent = 0;
    for (std::string command; std::getline(lines, command);) {
        if (!parse_request(command)) continue;
        std::string expected = "=\n";
        if (lines.peek() == '=' || lines.peek() == '?') {
            expected.clear();
            for (std::string line; std::getline(lines, line) && !line.empty();) expected += line + "\n";
        }
        EXPECT_EQ(absl::StrReplaceAll(client.send(command), {{" \n", "\n"}}) + "\n", expected) << command;
        ++commands_sent;
    }
    EXPECT_GT(commands_sent, 0);
}

INSTANTIATE_TEST_SUITE_P(Gtp, Transcript,
                         testing::Values("analysis", "bad_input", "basics", "benzene", "clocks", "endgame",
                                         "hexata", "parameters", "playhex", "swap"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace ziggurat::gtp
