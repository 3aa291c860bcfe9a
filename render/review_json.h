#pragma once

#include <nlohmann/json.hpp>

#include <string>

#include "engine/api/review/review.h"

// A game and its review as JSON. docs/analysis.md lists the keys.
namespace ziggurat {

// The players, the board and the winner. After a swap of sides, a colour stands for the player who ends with
// it.
nlohmann::json game_json(const Record& record, const std::vector<Stage>& stages);

nlohmann::json position_json(const Stage& stage);

// What the engine found, which depends on the moves and on how the game ended, but on no name.
nlohmann::json findings_json(const Review& review);

// The colour with which the player of the move into this stage ends the game.
Color final_color(const std::vector<Stage>& stages, std::size_t number);

// Bytes that are not UTF-8 become U+FFFD.
std::string one_line(const nlohmann::json& json);

}  // namespace ziggurat
