#include <filesystem>

#include "tests/support/browser.h"
#include "tests/support/command.h"

namespace ziggurat {
namespace {

// In the last game the players trade colours, so Ann makes Black's first move and White's others.
constexpr const char* kGames =
    "(;SZ[5]PB[Ann <b>]PW[Bo]RE[W+R];B[c3];W[c2];B[a1];W[c4])\n"
    "(;SZ[5]PB[Cy]PW[Bo];B[c3])\n"
    "(;SZ[5]PB[Bo]PW[ ann <B> ]RE[W+R];B[c3];W[c2];B[a1];W[c4])\n"
    "(;SZ[5]PB[Ann <b>]PW[Bo]RE[W+R];B[c3];W[swap-sides];W[c2];B[a1];W[c4])\n";

struct Collection {
    cli::Scratch scratch;
    Words command{"review",    scratch.write("games.sgf", kGames),
                  "--cache",   scratch.path("cache"),
                  "--threads", "2",
                  "--memory",  "16",
                  "--nodes",   "5000"};
};

std::vector<Json> json_lines(const std::string& text) {
    std::istringstream lines(text);
    std::vector<Json> found;
    for (std::string line; std::getline(lines, line);) found.push_back(Json::parse(line));
    return found;
}

TEST(ReviewOfAPlayer, CountsOnlyTheirOwnGamesAndMistakes) {
    const Collection games;
    const Words command = games.command + Words{"--player", "ANN <b>"};
    const std::string text = cli::run(command).out;
    EXPECT_THAT(text, HasSubstr("3 games: 1 won, 2 lost."));
    EXPECT_THAT(text, HasSubstr("Game 1 against Bo, move 3, a1. This gives away"));
    EXPECT_THAT(text, testing::ContainsRegex("Opening +7 +4 +4 +0"));  // One is a resignation.
    EXPECT_THAT(text, testing::ContainsRegex("5x5 c3, faced +1 +1 +0"));

    const std::vector<Json> lines = json_lines(cli::run(command + Words{"--json"}).out);
    ASSERT_EQ(lines.size(), 3);
    EXPECT_EQ(lines[1]["game"], 3);
    EXPECT_EQ(lines[1]["black"], "Bo");
    EXPECT_EQ(lines[2]["player"], "white");
    games.scratch.write("games.sgf", std::string(kGames) + "(;SZ[5]PB[\xC3\x89mile];B[c3];W[c2];B[resign])");
    EXPECT_THAT(cli::run(games.command + Words{"--player", "\xC3\x89mile"}).out,
                HasSubstr("move 3, resign. Black resigned."));
    cli::expect_refusal(games.command + Words{"--player", "Emile"}, "'\xC3\x89mile'");
    cli::expect_refusal(games.command + Words{"--player", "Di"}, "The commonest names are 'Bo'");
}

TEST(ReviewOfAPlayer, CarriesOnFromTheReviewsThatAreWhole) {
    const Collection games;
    const Words command = games.command + Words{"--player", "Bo"};
    const cli::Outcome first = cli::run(command);
    EXPECT_THAT(first.err, HasSubstr("0/4"));
    const std::filesystem::path kept = *std::filesystem::directory_iterator(games.scratch.path("cache"));
    EXPECT_THAT(cli::run(command).err, testing::StartsWith("[################] 4/4"));
    std::filesystem::resize_file(kept, std::filesystem::file_size(kept) - 20);
    const cli::Outcome again = cli::run(command);
    EXPECT_THAT(again.err, testing::Not(testing::StartsWith("[################]")));
    EXPECT_EQ(again.out, first.out);
    EXPECT_THAT(cli::run(command + Words{"--nodes", "4000"}).err, HasSubstr("0/4"));
}

TEST(BrowserPlayerPage, ShowsEachMomentOnItsOwnBoardAndKeepsNamesAsText) {
    const Collection games;
    games.scratch.write("games.sgf", std::string(kGames) + "(;SZ[3]PB[Ann <b>];B[a1];W[b2])");
    const std::string page = games.scratch.path("page.html");
    ASSERT_EQ(cli::run(games.command + Words{"--player", "Ann <b>", "--html", page}).exit_code, 0);
    const Words report = cli::read_in_browser(games.scratch.read("page.html"), R"(
        const cells = () => document.querySelectorAll("#board [data-cell]").length;
        report.push(text("heading"), cells(), document.querySelectorAll("#phases tr").length);
        location.hash = [...document.querySelectorAll("#moments a")].at(-1).hash;
        dispatchEvent(new Event("hashchange"));
        report.push(cells(), text("label").slice(0, 6));)");
    EXPECT_EQ(report, (Words{"Ann &lt;b&gt;", "25", "4", "9", "Game 5"}));
}

TEST(PuzzlesCommand, WritesPositionsThatSolveConfirms) {
    const std::string games = ZIGGURAT_TEST_DATA "/careless-games.txt";
    // Fixed weights, since better ones overlook fewer moves.
    const Words command = Words{"puzzles", games, "--memory", "16", "--count", "2", "--nodes", "100"} +
                          Words{"--network", ZIGGURAT_TEST_DATA "/c46fe31/training/best.network"};
    const std::string lines = cli::run(command + Words{"--json", "--threads", "1"}).out;
    EXPECT_EQ(cli::run(command + Words{"--json", "--threads", "2"}).out, lines);
    const cli::Scratch scratch;
    const std::string sgf = scratch.write("puzzles.sgf", cli::run(command).out);
    int number = 0;
    for (const Json& puzzle : json_lines(lines)) {
        const Json solved =
            solve_json({sgf, "--game", std::to_string(++number), "--after", "0", "--all-moves"});
        EXPECT_EQ(solved["black"], puzzle["black"]);
        EXPECT_EQ(solved["winning"], Json::array({puzzle["answer"]}));
        EXPECT_EQ(puzzle["missed"], !puzzle["played"].is_null() && puzzle["played"] != puzzle["answer"]);
    }
    EXPECT_EQ(number, 2);
}

TEST(SwapCommands, AnswerUnderTheRule) {
    EXPECT_EQ(solve_json({"--size", "5", "--moves", "c3", "--allow-swap"})["move"], "swap");
    EXPECT_EQ(solve_json({"--size", "5", "--moves", "c3 swap-sides", "--allow-swap"})["winner"], "black");
    EXPECT_EQ(solve_json({"--size", "19", "--allow-swap"})["winner"], "white");
    EXPECT_THAT(solve_text({"--size", "11", "--moves", "a2", "--allow-swap", "--nodes", "1"}, kUnknown),
                HasSubstr("winner: white\nmove: unknown"));
    EXPECT_THAT(cli::run({"openings", "--size", "3"}).out, HasSubstr(" 1\\L  L  W\\1"));
    const Json map =
        Json::parse(cli::run({"openings", "--size", "14", "--nodes", "1", "--json"}).out)["openings"];
    EXPECT_EQ(map[0]["source"], "established");
    EXPECT_EQ(map[2 * 14 + 5]["source"], "estimated");
}

TEST(AnalyzeCommand, TakesABatch) {
    const Words command{"analyze", "--batch", "-",        "--json", "--allow-swap",
                        "--nodes", "2000",    "--memory", "16"};
    const std::vector<Json> lines = json_lines(cli::run(command, "4 d1\r\n# no game\r\n4 a1\r\n").out);
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(lines[0]["moves"][0]["move"], "swap");
    EXPECT_EQ(lines[1]["line"], 3);
    EXPECT_NE(lines[1]["moves"][0]["move"], "swap");
    EXPECT_THAT(cli::run(command, "4 d1\n1 a1\n").err, HasSubstr("line 2: the game is over"));
}

TEST(KataAnalyze, StreamsUntilTheNextCommand) {
    const cli::Outcome outcome = cli::run({"--memory", "16", "--coordinates", "doubled"},
                                          "boardsize 11\n7 kata-analyze B 1 allow B B22,(3,1) "
                                          "1\nstop\nboardsize 1\nplay B B2\nkata-analyze 1\n");
    const std::string info =
        "info move [BD]22 visits [0-9]+ winrate [.0-9]+ prior [.0-9]+ order [01] pv [ A-Z0-9]+";
    EXPECT_THAT(outcome.out, testing::MatchesRegex("= \n\n=7\n(" + info + info + "\n)+\n(= \n\n){3}=\n\n"));
}

}  // namespace
}  // namespace ziggurat
