#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/kernel/inference/inputs.h"
#include "engine/network/network.h"
#include "engine/types/learning.h"

ZIGGURAT_KERNEL_BEGIN

// Runs the network, for one thread. The network always sees the mover joining top and bottom, so for White
// the board is transposed.
class NetworkInference {
  public:
    NetworkInference(const Context& context, const Network& network, const RemoteNetwork* remote);

    // Returns the logit of the mover's chance. The guide needs `findings`, and no other network takes them.
    float run(const Stones& stones, Color mover, const ByColor<Findings>* findings = nullptr);

    // Of the guide, in the position last run.
    float value(GuideValue output) const { return values_[output]; }

    // In the position last run: the logarithm of the chance that this move is best, but for a constant.
    float policy_logit(Cell cell) const;

    // Likewise: the log-odds that the cell is part of that player's win, if they do win.
    float chain_logit(Color winner, Cell cell) const {
        return logit(network_.chains[winner == mover_ ? 0 : 1], cell);
    }

    // For reports, and for the trainer.
    Prediction predict(const Stones& stones, Color mover, const Cells& moves);
    std::vector<std::int8_t> inputs(const Stones& stones, Color mover,
                                    const ByColor<Findings>* findings = nullptr);
    int place(Color mover, Cell cell) const { return views_[mover].order[index(cell)]; }

  private:
    // The board as one player's network sees it.
    struct View {
        int rows = 0;
        int columns = 0;
        std::vector<int> order;  // Each cell's place, in rows as the player sees them.
    };
    using Floats = std::array<float, 2 * Convolution::kMaxChannels>;

    void write_inputs(const Stones& stones, Color mover, const ByColor<Findings>* findings);
    void convolve(const Convolution& layer, std::span<const std::int32_t> biases, const std::uint8_t* input,
                  std::uint8_t* output, bool residual = false);
    void run_block(const Network::Block& block);
    Floats pool() const;
    float logit(const Network::Head& head, Cell cell) const;

    const Network& network_;
    const RemoteNetwork* remote_;
    std::vector<float> remote_logits_;
    int cells_;
    Inputs inputs_;
    ByColor<View> views_;
    Color mover_{};
    Floats values_{};
    AlignedVector<std::uint8_t> input_bytes_;
    AlignedVector<std::uint8_t> trunk_;
    AlignedVector<std::uint8_t> hidden_;
    AlignedVector<std::int32_t> scratch_;
};

ZIGGURAT_KERNEL_END
