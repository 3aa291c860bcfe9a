#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/api/training/blind_spots.h"
#include "engine/api/training/training_game.h"
#include "engine/network/network.h"

namespace ziggurat {

struct SelfPlaySettings {
    std::vector<int> sides{};  // Each game draws one.
    std::uint64_t nodes = 0;   // Of a thorough move. A quick one gets a quarter.
    std::uint64_t seed = 0;
    std::shared_ptr<const Network> network = builtin_network();
    RemoteNetwork remote_network{};
    std::span<const TrainingGame> starts{};  // Real games,
    double starts_share = 0;                 // and the share of games that begin at one of their positions.
    BlindSpots blind_spots{};                // A game with one of these numbers begins just before that spot.
};

// Square boards, written as for parse_sizes().
absl::StatusOr<std::vector<int>> parse_sides(const std::string& text);

// The game depends on the settings and its number alone. Nothing if it was stopped.
std::optional<TrainingGame> play_training_game(const SelfPlaySettings& settings, std::uint32_t number,
                                               const std::stop_token& stop);

}  // namespace ziggurat
