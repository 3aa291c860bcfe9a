#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>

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

}  // namespace
}  // namespace ziggurat::gtp
