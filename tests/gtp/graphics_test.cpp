#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include "gtp/protocol/server.h"
#include "tests/gtp/client.h"

namespace ziggurat::gtp {
namespace {

// The number of blocks that a client gets for these commands. Each must be one that HexGui can draw.
int pictures_for(const std::string& commands, bool configured = false) {
    spdlog::set_level(spdlog::level::off);
    Session session({.engine = {.memory_mb = 8}, .move_caps = {.nodes = 60}, .live_graphics = configured},
                    [](const LogOptions&) { return absl::OkStatus(); });
    std::ostringstream output;
    EXPECT_TRUE(serve(std::make_shared<std::istringstream>(commands), output, [&](const Request& request) {
                    return execute(session, request);
                }).ok());
    int pictures = 0;
    for (const auto piece : absl::StrSplit(output.str(), "\n\n", absl::SkipEmpty())) {
        if (piece[0] == '=') continue;
        ++pictures;
        EXPECT_THAT(std::string(piece),
                    testing::MatchesRegex("gogui-gfx:\n(ab|dfpn)\nVAR( [BW] [a-s][0-9]+)*\n"
                                          "LABEL( [a-s][0-9]+ (W|L|[0-9]+%))*\nTEXT [^\n]+"));
    }
    return pictures;
}

TEST(Graphics, AreSentOnlyToAClientThatWantsThem) {
    for (const std::string work : {"genmove b\n", "analyze b\n", "boardsize 5\ndfpn-solve-state b\n",
                                   "boardsize 4\ndfpn-solver-find-winning b\n"}) {
        EXPECT_EQ(pictures_for("hexgui-analyze_commands\n" + work), 0) << work;
        EXPECT_EQ(pictures_for("param_mohex max_time 9\n" + work, true), 0) << work;
        EXPECT_EQ(pictures_for("param_dfpn use_guifx 1\nparam_wolve use_guifx 0\n" + work), 0) << work;
        EXPECT_GT(pictures_for("param_dfpn use_guifx 1\n" + work), 0) << work;
        EXPECT_GT(pictures_for("hexgui-analyze_commands\n" + work, true), 0) << work;
    }
}

TEST(Graphics, EndlessAnalysisEndsAtAnInterruptACommandOrTheEnd) {
    for (const std::string next : {"# interrupt\n", "name\n", ""})
        EXPECT_GT(pictures_for("gogui-gfx-analyze white\n" + next), 0);
}

}  // namespace
}  // namespace ziggurat::gtp
