#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "engine/types/rules.h"
#include "engine/types/tuning.h"

namespace ziggurat {

// Changes to the default rules, in order: a rule's name, no-NAME, all or none. Commas or spaces part them.
absl::StatusOr<Rules> parse_rules(const std::string& text);

// The rules that differ from the default, as such a list.
std::string rules_text(const Rules& rules);

// NAME=VALUE pairs with commas between them, as changes to the defaults.
absl::StatusOr<Tuning> parse_tuning(const std::string& text);
std::string tuning_text(const Tuning& tuning);

}  // namespace ziggurat
