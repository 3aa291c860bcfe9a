#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>
#include <vector>

#include "engine/api/training/training_game.h"

// The bytes of training games, as docs/training.md lays them out: a header, and then a frame for each game.
namespace ziggurat {

std::string sample_file_header();

std::string to_frame(const TrainingGame& game);

// Fails for a game that is not legal, so one that comes back is safe to replay.
absl::StatusOr<TrainingGame> parse_frame(std::string_view frame);

// The frames of a file, as views of it. A last one that a kill has cut short is left out.
absl::StatusOr<std::vector<std::string_view>> split_frames(std::string_view file);

}  // namespace ziggurat
