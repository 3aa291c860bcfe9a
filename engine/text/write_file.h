#pragma once

#include <absl/status/status.h>

#include <filesystem>
#include <string>

namespace ziggurat {

// Where a path leads through all its links, even if no file is there yet.
std::filesystem::path real_path(const std::string& path);

// With a leading ~ or $HOME as the home folder, for names that no shell has seen.
std::string with_home(const std::string& path);

// A file that is already there is replaced whole or not at all. An error gives the cause, and leaves naming
// the file to the caller.
absl::Status write_file(const std::string& path, const std::string& text);

// Finds the usual reasons for which write_file() would fail, before any long work.
absl::Status check_writable(const std::string& path);

// With its parents, unless it is there.
absl::Status make_folder(const std::string& path);

}  // namespace ziggurat
