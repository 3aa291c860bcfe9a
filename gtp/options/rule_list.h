#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "engine/kernel/rules.h"

namespace ziggurat {

// Changes to the default rules, in order: a rule's name, no-NAME, all or none. Commas or spaces part them.
absl::StatusOr<Rules> parse_rules(const std::string& text);

// The rules that differ from the default, as such a list.
std::string rules_text(const Rules& rules);

}  // namespace ziggurat
