#pragma once

#include <absl/status/status.h>

#include <string>

#include "cli/common/flags.h"
#include "gtp/commands/session.h"

namespace ziggurat::cli {

// The `save` of a game in the terminal. Unless forced, it replaces only an earlier save, or the record that
// was loaded if all of that is kept.
absl::Status save_played_game(gtp::Session& session, const CommandLine& command_line, const std::string& path,
                              bool force);

}  // namespace ziggurat::cli
