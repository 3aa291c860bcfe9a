#pragma once

#include <string>
#include <string_view>

#include "engine/board/position.h"

namespace ziggurat {

// One self-contained page on which to step through games. `body` has its markup and script, which find `json`
// as `data` and may use what viewer.html defines. Any user's text must be in `json`.
std::string viewer_page(std::string_view body, const std::string& json);

// A position as the viewer takes it: B, W or a dot for each cell.
std::string viewer_stones(const Position& position);

}  // namespace ziggurat
