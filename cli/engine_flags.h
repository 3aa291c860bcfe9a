#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>
#include <vector>

#include "cli/flags.h"
#include "gtp/commands/session.h"

// The engine's options as flags, for every subcommand that runs it.
namespace ziggurat::cli {

// All of them, and --config.
std::vector<Flag> engine_flags();

// Those that bear on analysis, but for its limits.
std::vector<Flag> analysis_flags();

// Applies the config files and those flags that are options, and ignores the others.
absl::StatusOr<std::unique_ptr<gtp::Session>> open_session(const CommandLine& command_line,
                                                           Geometry board = gtp::kDefaultBoard);

}  // namespace ziggurat::cli
