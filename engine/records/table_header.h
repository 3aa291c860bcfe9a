#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/position_rows.h"

namespace ziggurat {

inline constexpr std::string_view kColumnBreaks = "\t,;|";

// Trimmed, and without their double quotes.
std::vector<std::string> columns_of(std::string_view line, std::string_view breaks);

// A line of names above a table, by which its rows are read.
class TableHeader {
  public:
    // Nothing if the line names no column that bears on a position.
    static std::optional<TableHeader> of(std::string_view line);

    // If not, the row is read as it would be with no header.
    bool applies_to(std::string_view line, bool has_link) const;
    absl::Status read(std::string_view line, PositionRow& row) const;

    // Then a colour in a row is never the side to move.
    bool names_only_winner() const { return has(Role::Winner) && !has(Role::Mover); }

    // Why a row that opens with a number or has `moves` moves cannot be a line of a move list, if it cannot.
    std::optional<std::string> conflict_with_list(bool has_size, std::size_t moves) const;

  private:
    enum class Role : std::uint8_t { Size, Moves, Black, White, Mover, Winner, Remark, Unknown };

    static Role role_of(const std::string& name);
    bool has(Role role) const;
    bool has_usual_order() const;
    std::vector<std::string> split(std::string_view line) const;
    absl::Status read_value(Role role, const std::string& value, PositionRow& row) const;

    char separator_ = ' ';
    std::vector<std::string> names_;
    std::vector<Role> roles_;
};

}  // namespace ziggurat
