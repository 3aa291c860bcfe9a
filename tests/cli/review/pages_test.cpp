#include "tests/support/browser.h"
#include "tests/support/command.h"

namespace ziggurat {
namespace {

constexpr const char* kKeys = R"(
const press = key => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const follow = link => { location.hash = link.hash; dispatchEvent(new Event("hashchange")); };
const stones = () => document.querySelectorAll("#board .stone").length;
)";

TEST(BrowserReviewPage, StepsByKeysAndKeepsNamesAsText) {
    const cli::Scratch scratch;
    const std::string game = scratch.write(
        "game.sgf", "(;SZ[5]PB[</script><script>document.write(7)</script>]PW[<!--<b>" +
                        std::string(80, 'w') +
                        "\xFF];B[c3];W[c2];B[a1]C[<img src=x onerror=alert(1)>];W[c4];B[resign])");
    const cli::Outcome outcome =
        cli::run({"review", game, "--nodes", "5000", "--html", scratch.path("page.html")});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const Words report = cli::read_in_browser(scratch.read("page.html"), std::string(kKeys) + R"(
        report.push(text("heading").slice(0, 17), document.querySelectorAll("img, h1 *").length, stones());
        press("End"); press("ArrowRight"); press("ArrowLeft");
        report.push(stones(), text("label"), text("comment").slice(1, 4));
        press("Home");
        follow(document.querySelector("#mistakes a"));
        report.push(document.querySelectorAll("#board .hint").length, /proved win/.test(text("proof")));)");
    EXPECT_EQ(report, (Words{"&lt;/script&gt;&lt;script&gt;", "0", "0", "3", "Move 3, Black a1.", "img", "1",
                             "true"}));
}

TEST(BrowserMatchPage, ShowsTheTablesAndEachGame) {
    const cli::Scratch scratch;
    const std::string engine = ZIGGURAT_PROGRAM " --nodes 20 --threads 1 --memory 16";
    const std::string folder = scratch.path("match");
    ASSERT_EQ(cli::run({"match", "--size", "5", "--games", "4", "--swap", "1", "--openings",
                        scratch.write("openings.txt", "5 d2\n5 a1\n"), "--engine", engine, "--name",
                        "<script>", "--engine", engine, "--name", "other", "--out", folder})
                  .exit_code,
              0);
    cli::expect_refusal({"review", folder}, "--html");
    for (const char* file : {"/games.jsonl", "/sgf/../match.json", "/sgf/000001.sgf"})
        cli::expect_refusal({"review", folder, "--html", folder + file}, "belongs to the match");
    ASSERT_EQ(cli::run({"review", folder, "--html", scratch.path("page.html")}).exit_code, 0);
    const Words report = cli::read_in_browser(scratch.read("page.html"), std::string(kKeys) + R"(
        report.push(text("heading"), /Crosstable.*Elo/.test(text("results")), /d2.*a1/.test(text("openings")));
        const games = document.querySelectorAll("#games a");
        follow(games[1]);
        press("Home"); press("ArrowRight"); press("ArrowRight");
        const box = document.querySelector("[data-cell=b4]").getBBox(), stone = document.querySelector(".stone");
        report.push(games.length, stones(), stone.classList[1], location.hash,
                    Math.abs(stone.getAttribute("cx") - box.x - box.width / 2) < 1);)");
    EXPECT_EQ(report, (Words{"&lt;script&gt; against other", "true", "true", "4", "1", "white",
                             "#game=2&amp;move=2", "true"}));
}

TEST(BrowserMatchPage, GivesEachFaultsDetailInTablesThatFitAPhone) {
    const cli::Scratch scratch;
    const std::string engine = "'" ZIGGURAT_PROGRAM "' --nodes 5 --threads 1 --memory 16";
    const std::string cheat = scratch.write("cheat.sh",
                                            "while read -r line; do case $line in *genmove*) echo '= <b>z99'"
                                            ";; *) echo '= ';; esac; echo; done");
    cli::run({"match", "--size", "3", "--games", "2", "--engine", engine, "--engine", "sh '" + cheat + "'",
              "--name", "cheat", "--out", scratch.path("m")});
    ASSERT_EQ(cli::run({"review", scratch.path("m"), "--html", scratch.path("page.html")}).exit_code, 0);
    EXPECT_EQ(cli::read_in_browser(scratch.read("page.html"), R"(
        report.push(text("detail").includes("<b>z99"),
                    [...document.querySelectorAll(".scroll")].every(box => box.scrollWidth <= box.clientWidth));)"),
              (Words{"true", "true"}));
}

TEST(MatchPage, SaysWhenTheMatchIsUnfinished) {
    const cli::Scratch scratch;
    const auto page_of = [&](const std::string& folder) {
        EXPECT_EQ(cli::run({"review", scratch.path(folder), "--html", scratch.path("page.html")}).exit_code,
                  0);
        return scratch.read("page.html");
    };
    ASSERT_EQ(cli::run({"selfplay", "--size", "3", "--games", "6", "--out", scratch.path("m")}).exit_code, 0);
    EXPECT_THAT(page_of("m"), testing::Not(HasSubstr("unfinished")));
    const std::string games = scratch.read("m/games.jsonl");
    scratch.write("m/games.jsonl", games.substr(0, games.find('\n') + 1));
    EXPECT_THAT(page_of("m"), HasSubstr("unfinished: 1 of 6 games"));
}

}  // namespace
}  // namespace ziggurat
