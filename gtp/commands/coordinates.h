#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "engine/board/move.h"
#include "options/options.h"

// The first KataHex laid its cells on a Go board of twice the size, and some clients still expect that. On
// 11x11, a1 is then (1,1) or B22, b1 is (3,1) or D22, and a2 is (2,3) or C20.
namespace ziggurat::gtp {

std::string client_name(Coordinates coordinates, const Geometry& geometry, Move move);
absl::StatusOr<Move> parse_client_move(Coordinates coordinates, const Geometry& geometry,
                                       const std::string& word);

}  // namespace ziggurat::gtp
