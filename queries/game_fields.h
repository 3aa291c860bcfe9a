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

absl::StatusOr<ReadOptions> read_record_options(Fields& fields);

// From `record` or `recordBase64`.
absl::StatusOr<std::string> read_record_bytes(Fields& fields);

// From a record, or else from the board's size and either `nodes` or `initialStones` and `moves`.
absl::StatusOr<Record> read_game(Fields& fields);

// From the game's last set-up, which is turn 0, to its end.
absl::StatusOr<std::vector<TurnPosition>> read_turns(Fields& fields, bool allow_swap);

Json cell_or_null(const Geometry& geometry, std::optional<Cell> cell);

// The fields from which read_game() would take the game's positions.
Json game_fields(const Game& game);

}  // namespace ziggurat::queries
