#include <fstream>

#include "tests/match/arena.h"

namespace ziggurat::match {
namespace {

using MatchOptions = Arena;

TEST_F(MatchOptions, AFileAsPeopleSaveItMeansTheSameAsFlags) {
    const std::string openings = scratch.write("plain.txt", "a1 b2\nc1\n");
    succeed(match(mock("x=y"), mock("x=y"), {"--init", "hello there", "--openings", openings, "--games", "4"},
                  "flags"));

    const std::string untidy =
        scratch.write("untidy.txt", "\xEF\xBB\xBF# Mine\r\n\r\n3x3\tA1, B2 # even\r\n C1");
    const std::string config = scratch.write(
        "match.conf", "\xEF\xBB\xBF# A match\r\nSIZE = 5\r\n\r\n[first]\r\nEngine = " + mock("x=y") +
                          "\r\nname = \"a\"\r\n[second]\r\nengine=" + mock("x=y") +
                          "\r\nname = b\r\ninit = hello there\r\nopenings = " + untidy);
    succeed({"match", "--size", "3", "--config", config, "--out", scratch.path("file")});
    EXPECT_EQ(scratch.read("file/match.json"), scratch.read("flags/match.json"));
    EXPECT_EQ(play("file"), play("flags"));
}

TEST_F(MatchOptions, MistakesAreRefusedWithTheirCause) {
    const auto refuse = [&](const Words& flags, const std::string& cause) {
        cli::expect_refusal(match(mock(), mock(), flags), cause);
    };
    refuse({"--size", "20"}, "size: '20'");
    refuse({"--size", "9-7"}, "size: '7'");
    refuse({"--size", "4x3", "--swap"}, "needs a square board");
    refuse({"--games", "0"}, "games: '0'");
    refuse({"--time", "nan"}, "time: 'nan'");
    refuse({"--time", "1", "--game-time", "9"}, "not both");
    refuse({"--increment", "1"}, "needs --game-time");
    refuse({"--sprt", "5,0"}, "sprt: '5,0'");
    refuse({"--sprt", "-5,5", "--engine", mock()}, "--sprt needs two engines");
    refuse({"--shard", "0/4"}, "shard: '0' is not a whole number from 1 to 4");
    refuse({"--name", "a"}, "two engines are named 'a'");
    refuse({"--init", "# nothing"}, "not one GTP command");
    refuse({"--init", "two\nlines"}, "not one GTP command");
    refuse({"--engine", "a | b"}, "no shell runs the command");
    refuse({"--engine", "a 'b"}, "unmatched quote");
    refuse({"--engine", " "}, "the command is empty");
    refuse({"--opening-moves", "3"}, "only for --openings random");
    refuse({"--openings", "evry"}, "openings: evry: No such file");
    refuse({"--openings", scratch.write("1", "a1\nMy openings\n")}, "1:2: 'my'");
    refuse({"--openings", scratch.write("2", "a1\nb1 b1")}, "2:2: b1 is occupied");
    refuse({"--openings", scratch.write("3", "a1 b1 a2 b2 a3")}, "the game is over");
    refuse({"--openings", scratch.write("4", "5 a1")}, "its size, 5, is not in --size");
    refuse({"--openings", scratch.write("5", "# none")}, "5 has none");
    refuse({"--config", scratch.write("6", "size = 3\nrounds = 2")}, "6:2: unknown option 'rounds'");
    refuse({"stray"}, "'stray' is not a flag");
    cli::expect_refusal({"match", "--engine", mock(), "--out", scratch.path("out")}, "from 2 to 16 engines");
    cli::expect_refusal({"match", "--name", "a", "--engine", mock()}, "after the engine");
    cli::expect_refusal({"selfplay"}, "--out");
    cli::expect_refusal({"selfplay", "--nodes", "many"}, "nodes: 'many'");
    EXPECT_FALSE(std::filesystem::exists(scratch.path("out")));
}

// They run in a folder whose build/ziggurat and wolve are the mock.
TEST_F(MatchOptions, TheExamplesPlay) {
    namespace fs = std::filesystem;
    fs::create_directory(scratch.path("build"));
    fs::create_symlink(ZIGGURAT_MOCK, scratch.path("build/ziggurat"));
    fs::create_symlink(ZIGGURAT_MOCK, scratch.path("build/wolve"));
    fs::create_directory_symlink(ZIGGURAT_SOURCE_DIR "/configs", scratch.path("configs"));
    for (const std::string example : {"wolve", "sprt", "tournament"}) {
        const cli::Outcome outcome =
            cli::Process({"-C", scratch.path(""), "PATH=" + scratch.path("build"), ZIGGURAT_PROGRAM, "match",
                          "--config", "configs/match-" + example + ".conf", "--games", "1", "--out", example},
                         "env")
                .wait();
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_EQ(games(example).size(), example == "tournament" ? 3 : 1);
    }
}

TEST_F(MatchOptions, EveryFlagHasARowInTheManual) {
    std::ostringstream manual;
    manual << std::ifstream(ZIGGURAT_SOURCE_DIR "/docs/matches.md").rdbuf();
    std::istringstream help(succeed({"match", "--help"}).out);
    int flags = 0;
    for (std::string line; std::getline(help, line);) {
        if (!line.starts_with("  --") || line.starts_with("  --version")) continue;
        ++flags;
        EXPECT_NE(manual.str().find("\n| `" + line.substr(2, line.find(' ', 2) - 2)), std::string::npos)
            << line;
    }
    EXPECT_GT(flags, 20);
}

}  // namespace
}  // namespace ziggurat::match
