#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/board/position.h"
#include "engine/types/results.h"

// What the engine tells of its network, and gives to the trainer.
namespace ziggurat {

// The network's view of a position after fill-in, with no search. Chances are the mover's.
struct Prediction {
    double win_chance = 0;
    std::vector<CellScore> policy{};  // For each cell left empty, in row order, its chance of being best.
};

struct TrainingRequest {
    Position position;  // The game must not be over.
    Color mover{};
    std::uint64_t seed = 0;
    std::uint64_t nodes = 0;           // Met only roughly.
    bool thorough = false;             // Whether to try moves that the search would pass over.
    std::optional<Cell> suggestion{};  // A move that the search must try.
};

// A move of a training game, and what a search found out about the position before it.
struct TrainingMove {
    Cell cell{};
    std::optional<Color> winner{};    // If proved.
    double value = 0;                 // The mover's chance of winning,
    double move_value = 0;            // and that after this move, which need not be the best.
    double surprise = 0;              // How far the network was from all this, in nats.
    std::vector<CellScore> policy{};  // Better chances than the network's. Empty if all moves are alike.
};

// What a search found out about one of its nodes, for the guide to learn. The board is turned so that the
// mover joins top and bottom, and cells are in row order.
struct Lesson {
    std::vector<std::int8_t> inputs;
    // For each cell: -1 unless it is a candidate. Otherwise 1 for the winning move, or in a loss the share of
    // the work that refuting it took, or in an open node the chance that the player's network gives it.
    std::vector<float> policy;
    std::vector<std::int8_t> proof;  // For each cell, 1 if it is in the proof set of a solved node.
    float value = 0;                 // The mover's chance: 1 or 0 if solved, and else the player's network's.
    bool solved = false;
    float work = 0;
    float win_work_left = 0;  // The search's estimates in an open node, in nodes.
    float loss_work_left = 0;
};

// Runs the network somewhere else, such as on a GPU. The board is turned so that the mover joins top and
// bottom. It takes the inputs of each cell in row order, sets each cell's logit, and returns the value's.
using RemoteNetwork =
    std::function<float(std::span<const std::int8_t> inputs, std::span<float> policy_logits)>;

}  // namespace ziggurat
