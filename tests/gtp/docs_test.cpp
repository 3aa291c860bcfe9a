#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>

#include "tests/gtp/client.h"

namespace ziggurat::gtp {
namespace {

void expect_row(const std::string& page, const std::string& first_cell) {
    EXPECT_NE(source_file(page).find("\n| `" + first_cell), std::string::npos)
        << page << " lacks " << first_cell;
}

TEST(Docs, EveryCommandHasARowWithItsArguments) {
    for (const Command& command : commands()) {
        expect_row("docs/protocol.md",
                   absl::StrCat(command.name, *command.usage == '\0' ? "" : " ", command.usage, "`"));
    }
}

TEST(Docs, EveryRuleHasARow) {
    for (const RuleSwitch& rule : kRuleSwitches)
        expect_row("docs/performance.md", std::string(rule.name) + "`");
}

TEST(Docs, EveryOptionHasARow) {
    for (const Option* option : options_in(OptionGroup::Program))
        expect_row("docs/options.md", "--" + option->key + " ");
    for (const OptionGroup group : {OptionGroup::Game, OptionGroup::Solver}) {
        for (const Option* option : options_in(group)) {
            expect_row("docs/options.md", absl::StrReplaceAll(option->key, {{"-", "_"}}) + "`");
        }
    }
}

}  // namespace
}  // namespace ziggurat::gtp
