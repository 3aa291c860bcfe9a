#include "engine/records/game_table.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <vector>

#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/board/notation.h"
#include "engine/records/words.h"

namespace ziggurat {

std::optional<GameRow> parse_game_row(std::string_view line) {
    constexpr int kHighestRating = 9999;
    if (std::ranges::count(line, '\t') != 4) return std::nullopt;
    const std::vector<std::string> columns = absl::StrSplit(std::string(line), '\t');
    const auto black = parse_integer(columns[1], -kHighestRating, kHighestRating);
    const auto white = parse_integer(columns[2], -kHighestRating, kHighestRating);
    const absl::StatusOr<Color> winner = parse_color(columns[3]);
    if (!winner.ok() || !parse_geometry(columns[0]).ok() || !black.ok() || !white.ok()) return std::nullopt;
    return GameRow{absl::StrCat(columns[0], " ", columns[4], *winner == Color::Black ? " 1-0" : " 0-1"),
                   {{*black, *white}}};
}

bool is_table_of_games(std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        if (!trim(line).empty() && !line.starts_with('#')) return parse_game_row(line).has_value();
    }
    return false;
}

}  // namespace ziggurat
