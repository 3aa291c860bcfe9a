#include "engine/board/notation.h"
#include "tests/support/browser.h"
#include "tests/support/command.h"
#include "tests/support/strategy_samples.h"

namespace ziggurat {
namespace {

// Clicks what is under the middle of a cell, as a pointer would.
constexpr const char* kReader = R"(
const click = cell => {
  cell.scrollIntoView({block: "center"});
  const box = cell.getBoundingClientRect();
  document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).dispatchEvent(new MouseEvent("click"));
};
click(document.querySelector("[data-cell=c5]"));
click(document.querySelector("[data-cell=d4]"));
report.push(text("moves").split(" ").length, document.querySelectorAll("#regions li").length > 0);
document.getElementById("undo").click();
report.push(text("moves"));
for (let game = 1; game <= 20; ++game) {
  for (let open, turn = 0; (open = document.querySelectorAll('[data-turn=W] [data-cell]:not(.taken)')).length > 0; ++turn) {
    click(open[(game * 31 + turn * game * game) % open.length]);
  }
  report.push(text("status") + (document.querySelectorAll("[role=group] .chain").length >= 7 ? "" : " Unmarked."), text("moves"));
  document.getElementById("restart").click();
})";

TEST(BrowserStrategyPage, WinsInABrowserAtPhoneWidth) {
    const cli::Scratch scratch;
    ASSERT_EQ(
        cli::run({"strategy", ZIGGURAT_TEST_DATA "/c5-v1.strategy", "--html", scratch.path("page.html")})
            .exit_code,
        0);
    const Words report = cli::read_in_browser(scratch.read("page.html"), kReader);
    ASSERT_EQ(report.size(), 43);
    EXPECT_EQ(Words(report.begin(), report.begin() + 3), (Words{"2", "true", "None yet."}));
    for (std::size_t i = 3; i < report.size(); i += 2) {
        EXPECT_EQ(report[i], "Black has linked north to south.");
        EXPECT_EQ(after_moves(Geometry(7), "c5 " + report[i + 1]).winner(), Color::Black) << report[i + 1];
        const std::string earlier = report[i + 1].substr(0, report[i + 1].rfind(' '));
        EXPECT_FALSE(after_moves(Geometry(7), "c5 " + earlier).winner()) << "play went on: " << report[i + 1];
    }
}

}  // namespace
}  // namespace ziggurat
