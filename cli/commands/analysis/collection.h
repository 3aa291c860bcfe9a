#pragma once

#include "cli/common/flags.h"
#include "cli/common/output_files.h"

namespace ziggurat::cli {

// `ziggurat review --player`. Any --html has been claimed.
absl::StatusOr<int> review_collection(const CommandLine& command_line, const OutputFiles& outputs);

}  // namespace ziggurat::cli
