#pragma once

#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <string>
#include <vector>

#include "tests/support/process.h"

namespace ziggurat::cli {

// Opens a page in headless Chromium at the width of a phone, runs `script` at its end, and returns what that
// pushed on `report`. The page must be self-contained, and must not overflow.
inline std::vector<std::string> read_in_browser(std::string page, const std::string& script) {
    EXPECT_THAT(page, testing::Not(testing::ContainsRegex("(src|href)=\"[^d]")));
    page.insert(
        page.rfind("</body>"),
        "<script type=module>{\nconst report = [], text = id => document.getElementById(id).textContent;\n" +
            script +
            "\nreport.push(document.documentElement.scrollWidth <= innerWidth);\n"
            "document.documentElement.textContent = `@${report.join('|')}@`;\n}</script>");
    // A window cannot be as narrow as a phone, but a frame can.
    const Scratch scratch;
    scratch.write("page.html", page);
    const std::string frame = R"(<iframe src="page.html" width="360" height="740"
        onload="document.body.textContent = this.contentDocument.documentElement.textContent"></iframe>)";
    std::vector<std::string> command{"chromium",
                                     "--headless",
                                     "--disable-gpu",
                                     "--disable-background-networking",
                                     "--disable-component-update",
                                     "--allow-file-access-from-files",
                                     "--user-data-dir=" + scratch.path("profile"),
                                     "--dump-dom",
                                     "file://" + scratch.write("frame.html", frame)};
    if (geteuid() == 0) command.emplace_back("--no-sandbox");
    const Outcome browser = Process(command, "/usr/bin/env").wait();

    const std::vector<std::string> pieces = absl::StrSplit(browser.out, '@');
    EXPECT_EQ(pieces.size(), 3) << browser.err;
    if (pieces.size() != 3) return {};
    std::vector<std::string> report = absl::StrSplit(pieces[1], '|');
    EXPECT_EQ(report.back(), "true") << "the page overflows";
    report.pop_back();
    return report;
}

}  // namespace ziggurat::cli
