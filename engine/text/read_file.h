#pragma once

#include <absl/status/statusor.h>

#include <cstddef>
#include <istream>
#include <string>

// An error gives the cause, and leaves naming the file to the caller.
namespace ziggurat {

absl::StatusOr<std::string> read_all(std::istream& input, std::size_t max_mib);
absl::StatusOr<std::string> read_file(const std::string& path, std::size_t max_mib);

// The same, from stdin for "-".
absl::StatusOr<std::string> read_file_or_stdin(const std::string& path, std::size_t max_mib);

}  // namespace ziggurat
