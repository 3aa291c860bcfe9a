#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>

#include "engine/board/game.h"
#include "engine/records/record.h"

// What the formats have in common.
namespace ziggurat {

inline constexpr Geometry kDefaultRecordBoard(11);

// N, COLUMNSxROWS or COLUMNS:ROWS.
absl::StatusOr<Geometry> parse_board_size(std::string_view text);

// A move or "forfeit".
absl::StatusOr<Turn> parse_turn(const Geometry& geometry, Color color, std::string_view word);

// The word, or for a swap of uncertain kind the true word, if the user has said which.
std::string as_meant(const std::string& word, SwapMeaning meaning);

// The error as "line LINE: MESSAGE".
absl::Status on_line(int line, const absl::Status& status);

// How many digits or letters `text` begins with.
std::size_t leading_digits(std::string_view text);
std::size_t leading_letters(std::string_view text);

std::string_view skip_space(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view unquoted(std::string_view text);  // Trimmed too.

}  // namespace ziggurat
