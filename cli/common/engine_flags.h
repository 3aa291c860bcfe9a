#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cli/common/flags.h"
#include "gtp/commands/session.h"

// The engine's options as flags, for every subcommand that runs it.
namespace ziggurat::cli {

// All of them, and --config.
std::vector<Flag> engine_flags();

// Those that bear on analysis, but for its limits.
std::vector<Flag> analysis_flags();

// For a command that takes analysis_flags(), and has no use for GTP.
struct Analyst {
    Options options;
    std::unique_ptr<Engine> engine;
};
absl::StatusOr<Analyst> open_analyst(const CommandLine& command_line);

// For a command that shares many tasks out: --threads, by default every core, is the number of engines. Each
// has one thread, and its share of --memory.
struct Analysts {
    Options options;
    std::vector<std::unique_ptr<Engine>> engines;

    // Calls `task` with each number below `count`, on whichever engine is free, until all are done or
    // stopped.
    void share_out(std::size_t count, const std::stop_token& stop,
                   const std::function<void(Engine&, std::size_t)>& task) const;
};
std::vector<Flag> analysts_flags(const std::string& tasks);
absl::StatusOr<Analysts> open_analysts(const CommandLine& command_line);

// Applies the config files and those flags that are options, and ignores the others.
absl::StatusOr<std::unique_ptr<gtp::Session>> open_session(const CommandLine& command_line,
                                                           Geometry board = gtp::kDefaultBoard);

inline constexpr int kUnknownExitCode = 3;  // A limit ended the work.

// The default for a command that only uses the solver along the way.
inline constexpr Seconds kOptionalSearchTime{20};

// The options that bear on solving, but for its limits.
std::vector<Flag> solver_flags();

// Reads those, --time and --nodes, as the engine reads them. What is not given stays as it is in `limits`.
absl::Status read_solver_flags(const CommandLine& command_line, EngineSettings& settings, Limits& limits);

}  // namespace ziggurat::cli
