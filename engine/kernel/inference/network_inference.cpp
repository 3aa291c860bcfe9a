#include "engine/kernel/inference/network_inference.h"

#include <algorithm>
#include <bit>
#include <cmath>

ZIGGURAT_KERNEL_BEGIN

namespace {

static_assert(kMaxSide <= ConvolutionJob::kMaxColumns);

constexpr float kActivationUnit = Network::kActivationUnit;

template <class Floats>
Floats multiply(const Network::Dense& layer, const Floats& inputs) {
    const std::size_t count = layer.biases.size();
    Floats outputs{};
    std::ranges::copy(layer.biases, outputs.begin());
    for (std::size_t i = 0; i < layer.weights.size() / count; ++i) {
        for (std::size_t j = 0; j < count; ++j) outputs[j] += inputs[i] * layer.weights[i * count + j];
    }
    return outputs;
}

}  // namespace

NetworkInference::NetworkInference(const Context& context, const Network& network,
                                   const RemoteNetwork* remote)
    : network_(network),
      remote_(remote),
      cells_(context.grid.geometry().cell_count()),
      inputs_(context),
      input_bytes_(std::size_t{Network::kInputs} * cells_),
      trunk_(std::size_t(network.channels) * cells_),
      hidden_(trunk_.size()) {
    const Geometry& board = context.grid.geometry();
    views_[Color::Black] = {board.rows(), board.columns(), {}};
    views_[Color::White] = {board.columns(), board.rows(), {}};
    for (const Cell cell : context.grid.all()) {
        views_[Color::Black].order.push_back(index(cell));
        views_[Color::White].order.push_back(board.column(cell) * board.rows() + board.row(cell));
    }
}

void NetworkInference::write_inputs(const Stones& stones, Color mover, const ByColor<Findings>* findings) {
    inputs_.compute(stones, mover, findings);
    for (int i = 0; i < cells_; ++i) {
        std::array<std::int8_t, Network::kInputs> bytes;  // NOLINT(*-member-init)
#pragma GCC unroll 32
        for (int plane = 0; plane < Network::kInputs; ++plane)
            bytes[plane] = inputs_.at(plane, static_cast<Cell>(i));
        std::ranges::copy(bytes, &input_bytes_[bytes.size() * views_[mover].order[i]]);
    }
}

void NetworkInference::convolve(const Convolution& layer, std::span<const std::int32_t> biases,
                                const std::uint8_t* input, std::uint8_t* output, bool residual) {
    layer.run(layer,
              {views_[mover_].rows, views_[mover_].columns, biases, input, output, residual, scratch_});
}

float NetworkInference::run(const Stones& stones, Color mover, const ByColor<Findings>* findings) {
    mover_ = mover;
    if (remote_ != nullptr) {
        remote_logits_.resize(cells_);
        return (*remote_)(inputs(stones, mover), remote_logits_);
    }
    write_inputs(stones, mover, findings);
    convolve(network_.stem.convolution, network_.stem.biases, input_bytes_.data(), trunk_.data());
    for (const Network::Block& block : network_.blocks) run_block(block);

    Floats hidden = multiply(network_.value_hidden, pool());
    for (float& value : hidden) value = std::max(value, 0.0F);
    values_ = multiply(network_.value, hidden);
    return values_[kWinLogit];
}

void NetworkInference::run_block(const Network::Block& block) {
    std::array<std::int32_t, Convolution::kMaxChannels> storage{};
    const std::span biases = std::span(storage).first(network_.channels);
    std::ranges::copy(block.first.biases, biases.begin());
    if (block.global_pool) {
        constexpr float kLimit = 1000;  // Keeps the sum within 32 bits, whatever the weights.
        const Floats extra = multiply(*block.global_pool, pool());
        for (std::size_t i = 0; i < biases.size(); ++i) {
            biases[i] += static_cast<std::int32_t>(std::clamp(extra[i], -kLimit, kLimit) * Network::kSumUnit);
        }
    }
    convolve(block.first.convolution, biases, trunk_.data(), hidden_.data());
    convolve(block.second.convolution, block.second.biases, hidden_.data(), trunk_.data(), /*residual=*/true);
}

// Global pooling: each channel's mean over the board, and then each channel's maximum.
NetworkInference::Floats NetworkInference::pool() const {
    using Bytes [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = std::uint8_t;
    using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
    using Sums [[gnu::vector_size(32)]] = std::uint32_t;
    const int channels = network_.channels;
    const float scale = 1 / (kActivationUnit * static_cast<float>(cells_));
    Floats pooled{};
    for (int first = 0; first < channels; first += Convolution::kLanes) {
        Sums evens{};
        Sums odds{};
        Bytes maxima{};
        for (std::size_t place = first; place < trunk_.size(); place += channels) {
            const Bytes activations = *reinterpret_cast<const Bytes*>(&trunk_[place]);
            const Sums pairs = __builtin_convertvector(reinterpret_cast<Pairs>(activations), Sums);
            evens += pairs & 0xff;
            odds += pairs >> 8;
            maxima = activations > maxima ? activations : maxima;
        }
        if constexpr (std::endian::native == std::endian::big) std::swap(evens, odds);
        for (int i = 0; i < Convolution::kLanes; ++i) {
            pooled[first + i] = static_cast<float>(i % 2 == 0 ? evens[i / 2] : odds[i / 2]) * scale;
            pooled[channels + first + i] = static_cast<float>(maxima[i]) / kActivationUnit;
        }
    }
    return pooled;
}

float NetworkInference::logit(const Network::Head& head, Cell cell) const {
    const std::uint8_t* const trunk = &trunk_[std::size_t(place(mover_, cell)) * network_.channels];
    int sum = 0;
    for (int i = 0; i < network_.channels; ++i) sum += trunk[i] * head.weights[i];
    return static_cast<float>(sum) / (kActivationUnit * Network::kHeadUnit) + head.bias;
}

float NetworkInference::policy_logit(Cell cell) const {
    return remote_ != nullptr ? remote_logits_[place(mover_, cell)] : logit(network_.policy, cell);
}

Prediction NetworkInference::predict(const Stones& stones, Color mover, const Cells& moves) {
    Prediction prediction{.win_chance = 1 / (1 + std::exp(-static_cast<double>(run(stones, mover))))};
    double highest = -HUGE_VAL;
    for (const Cell cell : moves) highest = std::max<double>(highest, policy_logit(cell));
    double total = 0;
    for (const Cell cell : moves) {
        prediction.policy.push_back({cell, std::exp(policy_logit(cell) - highest)});
        total += prediction.policy.back().score;
    }
    for (CellScore& move : prediction.policy) move.score /= total;
    return prediction;
}

std::vector<std::int8_t> NetworkInference::inputs(const Stones& stones, Color mover,
                                                  const ByColor<Findings>* findings) {
    write_inputs(stones, mover, findings);
    return {input_bytes_.begin(), input_bytes_.end()};
}

ZIGGURAT_KERNEL_END
