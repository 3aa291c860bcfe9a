#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "engine/base/text.h"

namespace ziggurat {

// The one declaration of a flag, for the engine, the match runner and every subcommand. Parsing, config keys,
// help and the man page follow from it.
struct Flag {
    std::string name{};         // Without the dashes.
    std::string placeholder{};  // Stands for the value in help. Empty if the flag takes none.
    std::string help{};
    std::optional<std::string> implied_value{};  // If the value may be left out.
    std::optional<char> letter{};                // Of the short form.
    bool writes = false;                         // To the path that it takes.

    bool takes_path() const {
        return placeholder.ends_with("FILE") || placeholder == "DIR" || placeholder == "PATH";
    }
};

inline Flag output_flag(std::string name, std::string placeholder, std::string help) {
    return {.name = std::move(name),
            .placeholder = std::move(placeholder),
            .help = std::move(help),
            .writes = true};
}

// The values of an enum, in its order.
using Choices = std::span<const char* const>;

template <class Enum>
absl::StatusOr<Enum> parse_choice(Choices choices, const std::string& text) {
    const auto found = std::ranges::find(choices, lower(text));
    if (found == choices.end()) return is_not(text, "one of " + absl::StrJoin(choices, ", "));
    return static_cast<Enum>(found - choices.begin());
}

inline absl::StatusOr<std::uint64_t> parse_count(const std::string& text) {
    return parse_integer<std::uint64_t>(text, 0, UINT64_MAX);
}

template <class Target, class T>
absl::Status assign(Target& target, const absl::StatusOr<T>& parsed) {
    if (parsed.ok()) target = *parsed;
    return parsed.status();
}

}  // namespace ziggurat
