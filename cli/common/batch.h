#pragma once

#include <absl/status/statusor.h>

#include <vector>

#include "cli/common/position_input.h"

namespace ziggurat::cli {

struct BatchLine {
    int number = 0;  // In the file, from 1.
    GivenPosition given;
};

// The positions of the file that --batch names, one a line. docs/solver.md has the forms. One bad line fails
// the whole, and the error names it.
absl::StatusOr<std::vector<BatchLine>> read_batch(const CommandLine& command_line);

}  // namespace ziggurat::cli
