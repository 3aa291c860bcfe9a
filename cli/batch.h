#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <vector>

#include "cli/position_input.h"

namespace ziggurat::cli {

struct BatchLine {
    int number = 0;  // In the file, from 1.
    GivenPosition given;
};

// The positions of a file, or of stdin for "-", one a line. `size` serves the lines that have none.
// docs/solver.md has the forms. One bad line fails the whole, and the error names it.
absl::StatusOr<std::vector<BatchLine>> read_batch(const std::string& path,
                                                  const std::optional<std::string>& size);

}  // namespace ziggurat::cli
