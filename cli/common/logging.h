#pragma once

#include <absl/status/status.h>

#include "options/options.h"

namespace ziggurat::cli {

// Points spdlog's default logger at stderr, and at a file if one is named. Until the first call it writes
// to stdout. If the file cannot be opened, the log stays as it was.
absl::Status set_log(const LogOptions& options);

}  // namespace ziggurat::cli
