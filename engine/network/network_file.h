#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>

#include "engine/network/network.h"

namespace ziggurat {

// From the bytes of a file. An error says what is wrong with them.
absl::StatusOr<Network> parse_network(std::string_view bytes);

absl::StatusOr<Network> load_network(const std::string& path);

}  // namespace ziggurat
