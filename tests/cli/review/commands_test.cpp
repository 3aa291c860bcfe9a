#include "tests/support/command.h"

namespace ziggurat {
namespace {

const Words kSmallEngine{"--threads", "1", "--memory", "16", "--seed", "1"};

TEST(AnalyzeCommand, PrintsJsonForTheListedMoves) {
    const cli::Outcome outcome = cli::run(
        Words{"analyze", "--size", "5", "--only", "a1,c3", "--nodes", "5000", "--json"} + kSmallEngine);
    const Json answer = Json::parse(outcome.out);
    EXPECT_EQ(answer["result"], "win");
    ASSERT_EQ(answer["moves"].size(), 2);
    EXPECT_EQ(answer["moves"][0]["move"], "c3");
    EXPECT_EQ(answer["moves"][0]["chance"], 1);
    EXPECT_EQ(answer["moves"][1]["result"], "loss");
    EXPECT_EQ(answer["moves"][1]["line"][0], "a1");
    cli::expect_refusal({"analyze", "--size", "5", "--moves", "c3", "--only", "c3"}, "c3 is occupied");
    cli::expect_refusal({"analyze", "--size", "1", "--moves", "a1"}, "the game is over");
}

TEST(ReviewCommand, TakesALinkOrOneGameOfMany) {
    const Words flags = Words{"--nodes", "5000"} + kSmallEngine;
    const std::string summary =
        cli::run(Words{"review", "https://hexworld.org/board/#5c1,c3c2a1c4"} + flags).out;
    EXPECT_THAT(summary, HasSubstr("Move 3, Black a1"));

    const cli::Scratch scratch;
    const std::string games = scratch.write("games.txt", "4 a1\r\n5 c3 c2 a1 c4\r\n");
    EXPECT_EQ(cli::run(Words{"review", games, "--game", "2"} + flags).out, summary);
    cli::expect_refusal({"review", games, "--game", "3"}, "its last game is number 2");
    cli::expect_refusal({"review", games, "--sgf", games}, "would overwrite");
    cli::expect_refusal({"review", games, "--html", games}, "would overwrite");
    cli::expect_refusal({"review", games, "--html", scratch.path("no/page.html")}, "page.html");
    cli::expect_refusal({"review", scratch.path("absent.sgf")}, "No such file");
    cli::expect_refusal({"review", "https://example.org/game.jsp?gid=1"}, "download its SGF file");
}

TEST(PlayCommand, KeepsARecordsNamesAndTakesAFileNameAsTyped) {
    const cli::Scratch scratch;
    const std::string record = scratch.write("in.sgf", "(;SZ[5]PB[First];B[c3];W[c2])");
    EXPECT_EQ(cli::run({"play", record}, "save " + scratch.path("game #1.sgf") + "\r\n").exit_code, 0);
    EXPECT_THAT(scratch.read("game #1.sgf"), HasSubstr("PB[First]PW[ziggurat, level 10]"));
    EXPECT_THAT(cli::run({"play", "https://hexworld.org/board/#5c1,c3c2"}).out,
                HasSubstr("Your move, Black."));
    cli::expect_refusal({"play", record, "--size", "7"}, "its own size");
}

TEST(PlayCommand, UndoesHintsSwapsSavesAndResumes) {
    const cli::Scratch scratch;
    const std::string saved = scratch.path("game.sgf");
    const cli::Outcome outcome =
        cli::run(Words{"play", "--size", "5", "--color", "white", "--nodes", "500"} + kSmallEngine,
                 "undo\nz9\nnonsense\nSWAP\r\nhint\nundo\nresign\nc1\nundo\nlevel 0\nlevel 2\nswap\nsave " +
                     saved + "\n");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    for (const char* said :
         {"no move to take back", "z9", "'nonsense' is not a cell or a command", "Hint: ", "Black wins.",
          "the game is over", "from 1 to 10", "plays at level 2", "Saved "}) {
        EXPECT_THAT(outcome.out, HasSubstr(said));
    }
    EXPECT_THAT(outcome.out, testing::Not(HasSubstr("\x1b")));
    EXPECT_THAT(cli::run({"convert", saved, "--to", "moves"}).out,
                testing::MatchesRegex("5 [a-e][1-5] swap-pieces [a-e][1-5]\n"));
    EXPECT_THAT(cli::run({"play", saved, "--color", "white"}, "quit\n").out, HasSubstr("Your move, White."));
}

}  // namespace
}  // namespace ziggurat
