#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <vector>

namespace ziggurat::cli {

struct Flag {
    std::string name{};         // Without the dashes.
    std::string placeholder{};  // Stands for the value in help. Empty if the flag takes none.
    std::string help{};
    std::optional<std::string> implied_value{};  // If the value may be left out.
    std::optional<char> letter{};                // Of the short form.
    bool writes = false;                         // To the path that it takes.

    bool takes_path() const;
};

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
