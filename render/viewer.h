#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

#include "engine/board/position.h"

namespace ziggurat {

// One self-contained page. `body` has its markup and one <script>, which finds `json` as `data` and may use
// what board.js and viewer.js define. Any user's text must be in `json`.
std::string viewer_page(std::string_view body, const std::string& json);

// A position as board.js takes it, with no marks yet.
nlohmann::json frame_json(const Position& position);

// `kind` is one of board.js's MEANINGS.
void add_mark(nlohmann::json& frame, const Geometry& geometry, Cell cell, const char* kind);

}  // namespace ziggurat
