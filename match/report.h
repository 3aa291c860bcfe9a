#pragma once

#include <string>
#include <vector>

#include "match/standings.h"

namespace ziggurat::match {

// The score so far, on one line.
std::string running_score(const Manifest& manifest, const Standings& standings);

using Table = std::vector<std::vector<std::string>>;  // The first row has the headings.

Table opening_table(const Manifest& manifest, const Standings& standings);
Table engine_table(const Manifest& manifest, const Standings& standings);
Table crosstable(const Manifest& manifest, const Standings& standings);

// What the report says besides its tables, as lines.
std::string conclusions(const Manifest& manifest, const Standings& standings);

// The tables that end a match, the most important last.
std::string report(const Manifest& manifest, const Standings& standings);

}  // namespace ziggurat::match
