#include "gtp/options/tuning_list.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <vector>

#include "engine/text/text.h"

namespace ziggurat {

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
