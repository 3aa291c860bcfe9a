#include "options/lists.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <vector>

#include "engine/base/text.h"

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

absl::StatusOr<Tuning> parse_tuning(const std::string& text) {
    Tuning tuning;
    const std::vector<std::string> pairs =
        absl::StrSplit(absl::StrReplaceAll(lower(text), {{"_", "-"}, {" ", ""}}), ',', absl::SkipEmpty());
    for (const std::string& pair : pairs) {
        const std::pair<std::string, std::string> sides = absl::StrSplit(pair, absl::MaxSplits('=', 1));
        const Tunable* tunable = std::ranges::find(kTunables, sides.first, &Tunable::name);
        if (tunable == std::end(kTunables)) {
            const auto add_name = [](std::string* out, const Tunable& each) { out->append(each.name); };
            return is_not(sides.first, "one of " + absl::StrJoin(kTunables, ", ", add_name));
        }
        double& value = tuning.*tunable->value;
        if (!absl::SimpleAtod(sides.second, &value) || !(value >= tunable->least && value <= tunable->most))
            return is_not(
                pair, absl::StrCat("NAME=VALUE with a value from ", tunable->least, " to ", tunable->most));
    }
    return tuning;
}

std::string tuning_text(const Tuning& tuning) {
    std::vector<std::string> changes;
    for (const Tunable& tunable : kTunables) {
        if (tuning.*tunable.value != Tuning{}.*tunable.value)
            changes.push_back(absl::StrCat(std::string(tunable.name), "=", tuning.*tunable.value));
    }
    return absl::StrJoin(changes, ",");
}

}  // namespace ziggurat
