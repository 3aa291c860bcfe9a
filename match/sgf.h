#pragma once

#include <string>

#include "match/played_game.h"

namespace ziggurat::match {

std::string sgf_text(const Manifest& manifest, const PlayedGame& game);

}  // namespace ziggurat::match
