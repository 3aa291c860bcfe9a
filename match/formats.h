#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <string_view>

#include "match/standings.h"

// The JSON files of a match folder, which docs/matches.md describes. A later release must read what an
// earlier one wrote, so keys may be added but never changed.
namespace ziggurat::match {

std::string manifest_text(const Manifest& manifest);
absl::StatusOr<Manifest> parse_manifest(const std::string& text);

// The first setting that differs, as "KEY is OLD there and NEW here".
std::optional<std::string> difference(const Settings& there, const Settings& here);

// With its line end.
std::string game_line(const Manifest& manifest, const PlayedGame& game);
absl::StatusOr<PlayedGame> parse_game_line(std::string_view line);

std::string summary_text(const Manifest& manifest, const Standings& standings);

}  // namespace ziggurat::match
