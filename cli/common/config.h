#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <string>
#include <vector>

#include "cli/common/flags.h"
#include "gtp/commands/session.h"

namespace ziggurat::cli {

// For a short file of settings or openings. An error names the file.
absl::StatusOr<std::string> read_short_text(const std::string& path);

// Either of the two kinds of file that --config takes. An error names the file and the line.
class ConfigFile {
  public:
    static absl::StatusOr<ConfigFile> read(const std::string& path);

    // Whether it holds GTP commands: by its name, or else by its first line.
    bool is_script() const;

    // Runs GTP commands and discards their replies. Stops at the first that fails.
    absl::Status run(gtp::Session& session) const;

    // Reads `key = value` lines. `flags` tell which values are the names of files.
    absl::Status for_each_setting(const std::vector<Flag>& flags,
                                  const std::function<absl::Status(const Setting&)>& use) const;

  private:
    ConfigFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {}

    absl::Status for_each_line(const std::function<absl::Status(std::string_view)>& use) const;

    std::string path_;
    std::string text_;
};

}  // namespace ziggurat::cli
