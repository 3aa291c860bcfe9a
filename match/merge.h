#pragma once

#include <absl/status/statusor.h>

#include <span>
#include <string>

#include "match/folder.h"

namespace ziggurat::match {

// Adds the games of one or more folders of a match to `out`, which is then as if they had been played
// there unsharded. Games that it already has are skipped. The inputs are only read.
absl::StatusOr<Folder> merge(std::span<const std::string> inputs, const std::string& out);

}  // namespace ziggurat::match
