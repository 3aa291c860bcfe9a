#pragma once

#include <absl/status/status.h>

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace ziggurat {

// Says from a file's bytes whether a command may replace it, as it may its own earlier output.
using Replaceable = std::function<bool(const std::string& bytes)>;

// Whether two paths lead to one file, through any links, be it there yet or not.
bool same_file(const std::string& a, const std::string& b);

// The one check of what a command may write. It refuses an output that would replace an input, another
// output, or a file that is neither empty nor replaceable. Every error names the file.
class Outputs {
  public:
    // With `force`, only two outputs in one file are refused. `how_to_force` ends the message of the others.
    Outputs(std::vector<std::string> inputs, bool force, std::string how_to_force = "--force");

    // Before the work starts. With no `replaceable`, no file that has content is.
    absl::Status claim(const std::string& path, const Replaceable& replaceable = nullptr);

    absl::Status check_not_input(const std::string& path) const;

    // For a file that is added to rather than replaced, and whose writer checks what it holds.
    absl::Status reserve(const std::string& path);

    // Looks at a claimed file again, since the work may have taken days, and replaces it whole or not at all.
    absl::Status write(const std::string& path, const std::string& text,
                       const Replaceable& replaceable) const;

  private:
    absl::Status check_content(const std::string& path, const Replaceable& replaceable) const;
    absl::Status refusal(const std::string& path, const char* cause) const;

    std::vector<std::string> inputs_;
    bool force_;
    std::string how_to_force_;
    std::set<std::filesystem::path> claimed_;
    std::vector<std::string> hard_linked_;  // Those claimed files that have further names.
};

}  // namespace ziggurat
