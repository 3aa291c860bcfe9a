#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <vector>

#include "engine/api/training/training_game.h"

namespace ziggurat {

// Games that people played, each with a sample for every move, made of that move and of the result.
struct RealGames {
    std::vector<TrainingGame> starts{};
    std::vector<TrainingGame>
        held_out{};  // Every tenth, if it has a result. Nothing is ever fitted to these.
};

// Of any records. A game is cut at its first pass, and mirrored if it has a swap. Those that are not
// plain games on a square board are passed over.
absl::StatusOr<RealGames> read_real_games(std::string bytes);

// The game with weight on those of its opening moves alone that a player of that rating or more made.
TrainingGame to_imitate(TrainingGame game, int least_rating);

}  // namespace ziggurat
