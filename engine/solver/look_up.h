#pragma once

#include <absl/status/statusor.h>

#include <span>

#include "engine/board/game.h"
#include "engine/kernel/kernel.h"
#include "engine/solver/held_proof.h"

// What a store knows, brought to a kernel. No searcher may be running.
namespace ziggurat {

// Puts the store's records for the kernel's board in the solver's table. If they are too many, it
// takes those with the most work. Returns whether there were any.
absl::StatusOr<bool> load_records(RecordStore& store, const Geometry& geometry, Kernel& kernel);

// The answer that the store holds for the position, however much of it the table has kept.
absl::StatusOr<Solution> look_up(RecordStore& store, Kernel& kernel, const Position& position, Color mover);

// The same, or else a move after which it holds a win.
absl::StatusOr<Solution> look_ahead(RecordStore& store, Kernel& kernel, const Position& position,
                                    Color mover);

// The proof that `winner`, now to move, had won before the opponent's last stone, whichever that was.
absl::StatusOr<std::optional<HeldProof>> look_back(RecordStore& store, Kernel& kernel,
                                                   const Position& position, Color winner);

// Whether it holds a win for `winner` early in the game.
absl::StatusOr<bool> was_won(RecordStore& store, Kernel& kernel, std::span<const Game::Step> history,
                             Color winner);

}  // namespace ziggurat
