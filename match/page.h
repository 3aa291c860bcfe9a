#pragma once

#include <string>

#include "match/folder.h"

namespace ziggurat::match {

// One self-contained page with the tables of the report, and the games. The match must have a game.
std::string page(const Folder& folder);

}  // namespace ziggurat::match
