#pragma once

#include <string_view>

#include "engine/records/reader.h"

// Games as JSON objects, in an array as PlayHex exports them, or one a line as in a match folder.
namespace ziggurat {

// An array of bare strings is left to the reader of move lists.
bool is_json(std::string_view text);

void read_json_games(std::string_view text, const ReadOptions& options, const RecordSink& sink);

}  // namespace ziggurat
