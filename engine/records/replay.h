#pragma once

#include <absl/status/statusor.h>

#include <limits>

#include "engine/board/game.h"
#include "engine/records/record.h"

// From records to games and back.
namespace ziggurat {

// A game in which swap-pieces means just that, as it does in a Record.
inline Game literal_game(Geometry geometry) { return Game(geometry, SwapMeaning::Pieces); }

// Carries out one node on a literal_game(). A set-up that changes nothing is not a step, and one that names
// no mover goes by the count of stones.
absl::Status play_node(Game& game, const Node& node);

// The main line, up to and including move number `moves`. Swaps, passes and resignations count as moves.
absl::StatusOr<Game> replay(const Record& record, int moves = std::numeric_limits<int>::max());

// A record of the game's steps, and of its resignation if one stands.
Record record_of(const Game& game);

// The same for a game that was replayed from `source` and may have changed since. It becomes the main line,
// and the source's notes and variations stay, except for what follows the game's last step.
Record record_of(const Game& game, Record source);

// Whether what that gave has every move and note of the source.
bool keeps_all_of(const Record& source, const Record& saved);

}  // namespace ziggurat
