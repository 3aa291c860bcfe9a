#pragma once

#include <absl/status/status.h>

#include <vector>

#include "cli/flags.h"
#include "engine/solving/solver.h"

namespace ziggurat::cli {

inline constexpr int kUnknownExitCode = 3;  // A limit ended the work.

// The default for a command that only uses the solver along the way.
inline constexpr Seconds kOptionalSearchTime{20};

// --threads, --memory and --rules.
std::vector<Flag> solver_flags();

// Reads those, --time and --nodes, as the engine reads them. What is not given stays as it is in `limits`.
absl::Status read_solver_flags(const CommandLine& command_line, SolverSettings& settings, Limits& limits);

}  // namespace ziggurat::cli
