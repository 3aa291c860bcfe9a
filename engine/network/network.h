#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/network/convolution.h"

namespace ziggurat {

// The weights of the learned value and policy, in the form in which inference reads them.
// docs/training.md describes the layers and the file.
struct Network {
    static constexpr int kInputs = 32;     // Numbers for each cell,
    static constexpr int kInputUnit = 64;  // in which this stands for 1.
    static constexpr int kMaxBlocks = 32;

    // Convolutions work in bytes, which is quick and gives every CPU the same result.
    static constexpr int kActivationUnit = 32;
    static constexpr int kSumUnit = kActivationUnit
                                    << Convolution::kWeightBits;  // Of a weight times what it weighs.
    static constexpr int kHeadUnit = 2048;

    struct Layer {
        Convolution convolution;
        std::vector<std::int32_t> biases{};  // In the unit of sums.
    };

    struct Dense {
        std::vector<float> weights;  // For each input, one for each output.
        std::vector<float> biases;
    };

    // Gives a logit for each cell.
    struct Head {
        std::vector<std::int16_t> weights;  // One for each channel.
        float bias = 0;
    };

    struct Block {
        Layer first;
        std::optional<Dense> global_pool;  // In every second block. Adds to the first layer's biases.
        Layer second;
    };

    int channels = 0;
    float calibration = 1;  // Scales the logits of a search, so that they predict the results of games.
    Layer stem;
    std::vector<Block> blocks;
    Head policy;
    std::array<Head, 2> chains;  // That the cell is part of the mover's win, and of the opponent's.
    Dense value_hidden;
    Dense value;
};

const std::shared_ptr<const Network>& builtin_network();

// The solver's guide is a small network that has learned from the solver's own searches. It also sees what
// H-search has found, and its value head has these outputs. Work is the logarithm of a count of nodes.
enum GuideValue : std::uint8_t { kWinLogit, kWorkOfWin, kWorkOfLoss, kGuideValues };

const std::shared_ptr<const Network>& builtin_guide();

}  // namespace ziggurat
