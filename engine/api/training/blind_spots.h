#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <map>
#include <string_view>

#include "engine/api/training/training_game.h"

namespace ziggurat {

// Games by their numbers, with no samples. Each one's opening ends at the position that its search misjudged
// most, by the light of the later searches.
using BlindSpots = std::map<std::uint32_t, TrainingGame>;

// Of a file of samples: the fifth of its games with the worst misjudgements.
absl::StatusOr<BlindSpots> find_blind_spots(std::string_view file);

}  // namespace ziggurat
