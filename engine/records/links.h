#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>
#include <vector>

#include "engine/records/reader.h"

// Links that hold a whole game after their '#', in the syntax of HexWorld, which trmph's is a part of.
namespace ziggurat {

// A line of text, with its links taken out and its comment dropped.
struct LinkedLine {
    std::vector<std::string> fragments{};  // What follows each link's '#'.
    std::string rest{};
    std::size_t after_link = 0;  // Where in `rest` the last link stood.
    bool other_address = false;  // Whether it has a web address that holds no game.
};

LinkedLine split_links(std::string_view line);

absl::StatusOr<Record> parse_link(std::string_view fragment, const ReadOptions& options);

// For a line whose only link is of the other kind.
absl::Status no_game_in_address();

// The main line. Fails for a game that is not a plain_line().
absl::StatusOr<std::string> to_hexworld(const Record& record);

// Any position, as its stones with passes between them where the players cannot take turns.
std::string to_hexworld(const Position& position, Color mover);

}  // namespace ziggurat
