#include "gtp/options/rule_list.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <vector>

#include "engine/text/text.h"

namespace ziggurat {

absl::StatusOr<Rules> parse_rules(const std::string& text) {
    Rules rules;
    const std::vector<std::string> words = absl::StrSplit(absl::StrReplaceAll(lower(text), {{"_", "-"}}),
                                                          absl::ByAnyChar(", "), absl::SkipEmpty());
    for (const std::string& word : words) {
        bool known = false;
        for (const RuleSwitch& rule : kRuleSwitches) {
            const bool on = word == "all" || word == rule.name;
            if (!on && word != "none" && word != "no-" + std::string(rule.name)) continue;
            rules.*rule.on = on;
            known = true;
        }
        if (known) continue;
        const auto add_name = [](std::string* out, const RuleSwitch& rule) { out->append(rule.name); };
        return is_not(word, "all, none, or one of these, with no- in front for off: " +
                                absl::StrJoin(kRuleSwitches, ", ", add_name));
    }
    return rules;
}

std::string rules_text(const Rules& rules) {
    std::vector<std::string> changes;
    for (const RuleSwitch& rule : kRuleSwitches) {
        if (rules.*rule.on != Rules{}.*rule.on)
            changes.push_back((rules.*rule.on ? "" : "no-") + std::string(rule.name));
    }
    return absl::StrJoin(changes, ",");
}

}  // namespace ziggurat
