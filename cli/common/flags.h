#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <vector>

#include "options/flag.h"

namespace ziggurat::cli {

std::vector<Flag> joined(const std::vector<std::vector<Flag>>& lists);

struct Setting {
    std::string key;
    std::string value;
};

struct CommandLine {
    std::vector<Setting> flags{};         // In the order given, repeats included.
    std::vector<std::string> operands{};  // The words that belong to no flag.
    std::vector<std::string> inputs{};    // Every operand and value that may name a file to read.

    bool has(const std::string& name) const;
    std::optional<std::string> last(const std::string& name) const;  // The later value wins.
    std::string all(const std::string& name) const;  // For lists, which add up: a line for each value.
};

// Names ignore letter case. They cannot be abbreviated, or each new flag could break someone's script.
absl::StatusOr<CommandLine> parse_command_line(const std::vector<Flag>& flags,
                                               const std::vector<std::string>& arguments,
                                               bool takes_operands = false);

std::string flag_help(const std::vector<Flag>& flags);

}  // namespace ziggurat::cli
