#pragma once

#include <absl/status/statusor.h>

#include <functional>

#include "engine/strategy/strategy.h"

// Yang, Liao and Pawlak's trivial cells: those that the winner never needs.
namespace ziggurat {

// Those on the board, and the first move if the winner has it.
CellSet winner_stones(const Strategy& strategy);

// The loser may have all of them at once.
CellSet trivial_cells(const Strategy& strategy);

// Hears of a first move that loses, as a position with White's winning strategy, which begins with the reply.
using RefutationSink = std::function<absl::Status(Cell opening, const Strategy& refutation)>;

// Whether the strategy wins a square board with a single stone, so that its trivial cells say something of
// openings.
bool wins_from_one_stone(const Strategy& strategy);

// Such a strategy refutes each first move on a trivial cell, once it is reflected to be White's. They come in
// row order, half turns included, and each has been accepted by the checker.
absl::Status refute_openings(const Strategy& strategy, const RefutationSink& sink);

}  // namespace ziggurat
