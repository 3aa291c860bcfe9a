#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/board/color.h"

namespace ziggurat {

// A row of a table of games has a size, both players' ratings, the winner and the moves, with tabs between.
struct GameRow {
    std::string list;  // The size, the moves and the result, as a move list has them.
    ByColor<int> ratings;
};

std::optional<GameRow> parse_game_row(std::string_view line);

// By the first line that is no comment.
bool is_table_of_games(std::string_view text);

}  // namespace ziggurat
