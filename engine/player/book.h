#pragma once

#include <absl/status/statusor.h>

#include <span>

#include "engine/board/game.h"
#include "engine/database/database.h"
#include "engine/kernel/kernel.h"
#include "engine/player/held_proof.h"

// What a database knows, brought to a kernel. No worker may be running.
namespace ziggurat {

// Puts the database's records for the kernel's board in the solver's table. If they are too many, the table
// keeps those with the most work. Returns whether there were any.
absl::StatusOr<bool> load_records(Database& database, const Geometry& geometry, Kernel& kernel);

// The answer that the database holds for the position, however much of it the table has kept.
absl::StatusOr<Solution> look_up(Database& database, Kernel& kernel, const Position& position, Color mover);

// The same, or else a move after which it holds a win.
absl::StatusOr<Solution> look_ahead(Database& database, Kernel& kernel, const Position& position,
                                    Color mover);

// The proof that `winner`, now to move, had won before the opponent's last stone, whichever that was.
absl::StatusOr<std::optional<HeldProof>> look_back(Database& database, Kernel& kernel,
                                                   const Position& position, Color winner);

// Whether it holds a win for `winner` early in the game.
absl::StatusOr<bool> was_won(Database& database, Kernel& kernel, std::span<const Game::Step> history,
                             Color winner);

}  // namespace ziggurat
