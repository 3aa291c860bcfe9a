#pragma once

#include <absl/status/status.h>

#include <string>

namespace ziggurat {

// A file that is already there is replaced whole or not at all. An error gives the cause, and leaves naming
// the file to the caller.
absl::Status write_file(const std::string& path, const std::string& text);

}  // namespace ziggurat
