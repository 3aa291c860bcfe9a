#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "engine/kernel/tuning.h"

namespace ziggurat {

// NAME=VALUE pairs with commas between them, as changes to the defaults.
absl::StatusOr<Tuning> parse_tuning(const std::string& text);
std::string tuning_text(const Tuning& tuning);

}  // namespace ziggurat
