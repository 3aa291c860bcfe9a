#pragma once

#include <absl/status/status.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/reader.h"

// Files with a position on each line: batches and openings. docs/solver.md has the forms.
namespace ziggurat {

// A line in one of three forms: flags, a record, or else a list. It is not yet checked against a board.
struct PositionRow {
    int line = 0;
    std::string flags{};             // As typed, from their first "--".
    std::optional<Record> record{};  // From a link or SGF.
    std::string size{};
    ByColor<std::string> stones{};
    std::vector<std::string> moves{};
    std::optional<Color> mover{};
};

using RowUser = std::function<absl::Status(const PositionRow&)>;

// Stops at the first error, its own or the user's, and gives it as "SOURCE:LINE: CAUSE".
absl::Status read_position_rows(std::string_view text, const std::string& source, const ReadOptions& options,
                                const RowUser& use);

}  // namespace ziggurat
