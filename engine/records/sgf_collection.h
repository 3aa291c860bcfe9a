#pragma once

#include <string_view>

#include "engine/base/decode.h"
#include "engine/records/move_list.h"

// Finding the games in a text. Whatever stands between them goes to the reader of lists and links.
namespace ziggurat {

bool holds_sgf(std::string_view text);

// Unless the text is known to be UTF-8, each game is in the character set that its CA property names.
// Returns false once the sink of `lists` has had enough.
bool read_sgf_collection(const DecodedText& file, const ReadOptions& options, ListReader& lists);

}  // namespace ziggurat
