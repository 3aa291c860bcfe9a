#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/inference/inputs.h"
#include "engine/kernel/learning.h"
#include "engine/network/convolution.h"

ZIGGURAT_KERNEL_BEGIN

// Runs the network, for one thread. It always sees the mover joining top and bottom, so for White the board
// is transposed.
class Predictor {
  public:
    Predictor(const Context& context, const Network& network, const RemoteNetwork& remote);

    // Returns the log-odds that the mover wins.
    float run(const Stones& stones, Color mover);

    // In the position last run: the logarithm of the chance that this move is best, but for a constant.
    float policy_logit(Cell cell) const;

    // For reports, and for the trainer.
    Prediction predict(const Stones& stones, Color mover, const Cells& moves);
    std::vector<std::int8_t> inputs(const Stones& stones, Color mover);

  private:
    // The board as one player's network sees it, with the activations in that layout.
    struct View {
        int stride = 0;
        std::vector<int> places;  // Of each cell.
        std::vector<int> order;   // Of each cell, in rows as the player sees them.
        std::vector<std::uint8_t> inputs;
        std::vector<std::uint8_t> trunk;
        std::vector<std::uint8_t> hidden;
        std::vector<std::uint8_t> next;
    };
    using Floats = std::array<float, 2 * Network::kMaxChannels>;

    void run_block(const Network::Block& block, View& view) const;
    Floats pool(const View& view) const;

    const Network& network_;
    const RemoteNetwork& remote_;
    std::vector<float> remote_logits_;
    Convolver convolve_;
    int cells_;
    Inputs inputs_;
    ByColor<View> views_;
    Color mover_{};
};

ZIGGURAT_KERNEL_END
