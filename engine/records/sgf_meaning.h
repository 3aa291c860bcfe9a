#pragma once

#include <absl/status/statusor.h>

#include <string_view>

#include "engine/records/reader.h"
#include "engine/records/sgf_syntax.h"

namespace ziggurat {

// Whether the value of an SO property names that site.
bool is_little_golem(std::string_view source);

// The game of Hex that a tree describes, in whichever dialect. Fails if any of its lines is illegal.
absl::StatusOr<Record> interpret_sgf(SgfTree tree, const ReadOptions& options);

}  // namespace ziggurat
