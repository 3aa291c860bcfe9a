#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>

#include "engine/network/network.h"

namespace ziggurat {

inline constexpr std::size_t kMaxNetworkMiB = 32;

// From the bytes of a file. An error says what is wrong with them.
absl::StatusOr<Network> parse_network(std::string_view bytes);
absl::StatusOr<Network> parse_guide(std::string_view bytes);

}  // namespace ziggurat
