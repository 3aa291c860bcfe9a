#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <regex>

#include "tests/gtp/client.h"

namespace ziggurat::gtp {
namespace {

// On any of the pages.
void expect_row(const std::vector<std::string>& pages, const std::string& first_cell) {
    std::string text;
    for (const std::string& page : pages) text += source_file("docs/" + page + ".md");
    EXPECT_NE(text.find("\n| `" + first_cell), std::string::npos) << pages[0] << " lacks " << first_cell;
}

TEST(Docs, EveryCommandHasARowWithItsArguments) {
    for (const Command& command : commands()) {
        expect_row({"protocol", "benzene"},
                   absl::StrCat(command.name, *command.usage == '\0' ? "" : " ", command.usage, "`"));
    }
}

TEST(Docs, EveryRuleHasARow) {
    for (const RuleSwitch& rule : kRuleSwitches) expect_row({"inferior-cells"}, std::string(rule.name) + "`");
}

TEST(Docs, EveryOptionHasARow) {
    for (const Option* option : options_in(OptionGroup::Program))
        expect_row({"options"}, "--" + option->flag.name + " ");
    for (const OptionGroup group :
         {OptionGroup::Game, OptionGroup::Solver, OptionGroup::Mohex, OptionGroup::Wolve}) {
        for (const Option* option : options_in(group)) {
            if (!option->idle)
                expect_row({"options", "benzene"},
                           absl::StrReplaceAll(option->flag.name, {{"-", "_"}}) + "`");
        }
    }
}

std::vector<std::string> anchors_of(const std::filesystem::path& page) {
    const std::regex unkept("^#+ |[^a-z0-9_ -]");
    std::vector<std::string> anchors;
    for (const std::string& line : split(source_file(page), '\n')) {
        if (!line.starts_with('#')) continue;
        anchors.push_back(
            absl::StrReplaceAll(std::regex_replace(absl::AsciiStrToLower(line), unkept, ""), {{" ", "-"}}));
    }
    return anchors;
}

TEST(Docs, EveryLinkHasItsFileAndHeading) {
    namespace fs = std::filesystem;
    std::vector<fs::path> pages{"README.md", "CHANGELOG.md"};
    for (const auto& file : fs::directory_iterator(ZIGGURAT_SOURCE_DIR "/docs")) {
        if (file.path().extension() == ".md") pages.push_back("docs" / file.path().filename());
    }
    const std::regex local_link(R"(\]\(([^:)#]*)#?([^:)]*)\))");
    for (const fs::path& page : pages) {
        const std::string text = source_file(page);
        for (std::sregex_iterator link(text.begin(), text.end(), local_link), end; link != end; ++link) {
            SCOPED_TRACE(page.string() + ": " + link->str());
            const fs::path target = link->str(1).empty() ? page : page.parent_path() / link->str(1);
            EXPECT_TRUE(fs::exists(ZIGGURAT_SOURCE_DIR / target));
            if (link->str(2).empty()) continue;
            EXPECT_THAT(anchors_of(target), testing::Contains(link->str(2)));
        }
    }
}

}  // namespace
}  // namespace ziggurat::gtp
