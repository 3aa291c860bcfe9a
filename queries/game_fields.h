#pragma once

#include <vector>

#include "engine/board/swap_rule.h"
#include "engine/records/reader.h"
#include "queries/fields.h"

// The game that a query is about.
namespace ziggurat::queries {

// A position of the game, and what may be played in it.
struct TurnPosition {
    Position position;
    Color mover;
    SwapRule swap;
};

inline const char* initial(Color color) { return color == Color::Black ? "B" : "W"; }

absl::StatusOr<ReadOptions> read_record_options(Fields& fields);

// From `record`, or else from the board's size, `initialStones` and `moves`.
absl::StatusOr<Record> read_game(Fields& fields);

// From the game's last set-up, which is turn 0, to its end.
absl::StatusOr<std::vector<TurnPosition>> read_turns(Fields& fields, bool allow_swap);

// The fields from which read_game() would take the game's positions.
Json game_fields(const Game& game);

}  // namespace ziggurat::queries
