#pragma once

#include <string>

#include "match/folder.h"

namespace ziggurat::match {

// One self-contained page with the tables of the report, and the games. There must be one.
std::string page(const Folder& folder);

}  // namespace ziggurat::match
