#include <absl/strings/str_split.h>

#include "engine/board/notation.h"
#include "tests/solving/command.h"
#include "tests/strategy/samples.h"

namespace ziggurat {
namespace {

// Clicks what is under the middle of a cell, as a pointer would, and reports the page's state in its title.
constexpr const char* kReader = R"(<script>
const click = cell => {
  const box = cell.getBoundingClientRect();
  document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).dispatchEvent(new MouseEvent("click"));
};
const text = id => document.getElementById(id).textContent;
const report = [document.documentElement.scrollWidth <= innerWidth ? "fits" : "overflows"];
click(document.querySelector("[data-cell=c5]"));
click(document.querySelector("[data-cell=d4]"));
report.push(text("moves").split(" ").length, document.querySelectorAll("#regions li").length > 0);
document.getElementById("undo").click();
report.push(text("moves"));
for (let game = 1; game <= 20; ++game) {
  for (let open, turn = 0; (open = document.querySelectorAll("polygon[tabindex]")).length > 0; ++turn) {
    click(open[(game * 31 + turn * game * game) % open.length]);
  }
  report.push(text("status"), text("moves"));
  document.getElementById("restart").click();
}
document.title = "@" + report.join(";") + "@";
</script></body>)";

TEST(StrategyPage, WinsInABrowserAtPhoneWidth) {
    const cli::Scratch scratch;
    ASSERT_EQ(
        cli::run({"strategy", ZIGGURAT_TEST_DATA "/c5-v1.strategy", "--html", scratch.path("page.html")})
            .exit_code,
        0);
    std::string page = scratch.read("page.html");
    EXPECT_THAT(page, testing::Not(testing::ContainsRegex("(src|href)=\"[^d]")));
    page.replace(page.find("</body>"), 7, kReader);

    const cli::Outcome browser = cli::Process({"chromium", "--headless", "--no-sandbox", "--disable-gpu",
                                               "--disable-background-networking", "--window-size=360,740",
                                               "--user-data-dir=" + scratch.path("profile"), "--dump-dom",
                                               "file://" + scratch.write("read.html", page)},
                                              "/usr/bin/env")
                                     .wait();
    const Words pieces = absl::StrSplit(browser.out, '@');
    ASSERT_GE(pieces.size(), 3) << browser.err;
    const Words report = absl::StrSplit(pieces[1], ';');
    ASSERT_EQ(report.size(), 44) << pieces[1];
    EXPECT_EQ(Words(report.begin(), report.begin() + 4), (Words{"fits", "2", "true", "None yet."}));
    for (std::size_t i = 4; i < report.size(); i += 2) {
        EXPECT_EQ(report[i], "Black has linked north to south.");
        EXPECT_EQ(after_moves(Geometry(7), "c5 " + report[i + 1]).winner(), Color::Black) << report[i + 1];
    }
}

}  // namespace
}  // namespace ziggurat
