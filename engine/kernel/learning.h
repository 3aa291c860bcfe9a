#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/kernel/results.h"

// What the engine tells of its network, and gives to the trainer.
namespace ziggurat {

enum class Evaluator : std::uint8_t { Network, Circuit };

// The network's view of a position after fill-in, with no search. Chances are the mover's.
struct Prediction {
    double win_chance = 0;
    std::vector<CellScore> policy{};  // For each cell left empty, in row order, its chance of being best.
};

// A move of a training game, and what a search found out about the position before it.
struct Lesson {
    std::optional<Cell> move{};       // Nothing means resign.
    double value = 0;                 // The mover's chance of winning,
    double move_value = 0;            // and that after this move, which need not be the best.
    double surprise = 0;              // How far the network was from all this, in nats.
    std::vector<CellScore> policy{};  // Better chances than the network's. Empty if all moves are alike.
};

}  // namespace ziggurat
