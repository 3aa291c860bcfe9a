#include "engine/inference/predictor.h"

#include <algorithm>
#include <bit>
#include <cmath>

ZIGGURAT_KERNEL_BEGIN

namespace {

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

Predictor::Predictor(const Context& context, const Network& network, const RemoteNetwork& remote)
    : network_(network),
      remote_(remote),
      convolve_(ZIGGURAT_AVX2 ? convolvers().front() : convolvers().back()),
      cells_(context.grid.geometry().cell_count()),
      inputs_(context) {
    const Geometry& board = context.grid.geometry();
    for (const Color color : kColors) {
        const bool black = color == Color::Black;
        View& view = views_[color];
        view.stride = (black ? board.columns() : board.rows()) + 1;
        for (const Cell cell : context.grid.all()) {
            const int row = black ? board.row(cell) : board.column(cell);
            const int column = black ? board.column(cell) : board.row(cell);
            view.places.push_back((row + 1) * view.stride + column);
            view.order.push_back(row * (view.stride - 1) + column);
        }
        while (view.places.size() % ConvolutionJob::kBatch != 0) view.places.push_back(view.places.back());
        const std::size_t places = view.places.back() + view.stride + 1;
        view.inputs.resize(places * Network::kInputs);
        for (auto* layer : {&view.trunk, &view.hidden, &view.next}) layer->resize(places * network.channels);
    }
}

float Predictor::run(const Stones& stones, Color mover) {
    mover_ = mover;
    if (remote_) {
        remote_logits_.resize(cells_);
        return remote_(inputs(stones, mover), remote_logits_);
    }
    View& view = views_[mover];
    inputs_.compute(stones, mover);
    for (int i = 0; i < cells_; ++i) {
        std::uint8_t* const cell = &view.inputs[std::size_t{Network::kInputs} * view.places[i]];
        std::array<std::int8_t, Network::kInputs> bytes;  // NOLINT(*-member-init)
#pragma GCC unroll 32
        for (int plane = 0; plane < Network::kInputs; ++plane)
            bytes[plane] = inputs_.at(plane, static_cast<Cell>(i));
        std::ranges::copy(bytes, cell);
    }
    convolve_({network_.stem, network_.stem.biases, view.places, view.stride, view.inputs.data(), nullptr,
               view.trunk.data()});
    for (const Network::Block& block : network_.blocks) run_block(block, view);

    Floats hidden = multiply(network_.value_hidden, pool(view));
    for (float& value : hidden) value = std::max(value, 0.0F);
    return multiply(network_.value, hidden)[0];
}

void Predictor::run_block(const Network::Block& block, View& view) const {
    std::array<std::int32_t, Network::kMaxChannels> storage{};
    const std::span biases = std::span(storage).first(network_.channels);
    std::ranges::copy(block.first.biases, biases.begin());
    if (block.overview) {
        constexpr float kLimit = 1000;  // Keeps the sum within 32 bits, whatever the weights.
        const Floats extra = multiply(*block.overview, pool(view));
        for (std::size_t i = 0; i < biases.size(); ++i) {
            biases[i] += static_cast<std::int32_t>(std::clamp(extra[i], -kLimit, kLimit) * Network::kSumUnit);
        }
    }
    convolve_(
        {block.first, biases, view.places, view.stride, view.trunk.data(), nullptr, view.hidden.data()});
    convolve_({block.second, block.second.biases, view.places, view.stride, view.hidden.data(),
               view.trunk.data(), view.next.data()});
    view.trunk.swap(view.next);
}

// Each channel's mean over the board, and then each one's maximum.
Predictor::Floats Predictor::pool(const View& view) const {
    using Bytes [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = std::uint8_t;
    using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
    using Sums [[gnu::vector_size(32)]] = std::uint32_t;
    const int channels = network_.channels;
    const float scale = 1 / (kActivationUnit * static_cast<float>(cells_));
    Floats pooled{};
    for (int first = 0; first < channels; first += Network::kLanes) {
        Sums evens{};
        Sums odds{};
        Bytes maxima{};
        // The zeros round the board change neither.
        for (std::size_t place = first; place < view.trunk.size(); place += channels) {
            const Bytes activations = *reinterpret_cast<const Bytes*>(&view.trunk[place]);
            const Sums pairs = __builtin_convertvector(reinterpret_cast<Pairs>(activations), Sums);
            evens += pairs & 0xff;
            odds += pairs >> 8;
            maxima = activations > maxima ? activations : maxima;
        }
        if constexpr (std::endian::native == std::endian::big) std::swap(evens, odds);
        for (int i = 0; i < Network::kLanes; ++i) {
            pooled[first + i] = static_cast<float>(i % 2 == 0 ? evens[i / 2] : odds[i / 2]) * scale;
            pooled[channels + first + i] = static_cast<float>(maxima[i]) / kActivationUnit;
        }
    }
    return pooled;
}

float Predictor::policy_logit(Cell cell) const {
    const View& view = views_[mover_];
    if (remote_) return remote_logits_[view.order[index(cell)]];
    const std::uint8_t* const trunk = &view.trunk[std::size_t(view.places[index(cell)]) * network_.channels];
    int sum = 0;
    for (int i = 0; i < network_.channels; ++i) sum += trunk[i] * network_.policy[i];
    return static_cast<float>(sum) / (kActivationUnit * Network::kPolicyUnit);
}

Prediction Predictor::predict(const Stones& stones, Color mover, const Cells& moves) {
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

std::vector<std::int8_t> Predictor::inputs(const Stones& stones, Color mover) {
    inputs_.compute(stones, mover);
    std::vector<std::int8_t> bytes(std::size_t{Network::kInputs} * cells_);
    for (int i = 0; i < cells_; ++i) {
        for (int plane = 0; plane < Network::kInputs; ++plane) {
            bytes[views_[mover].order[i] * Network::kInputs + plane] =
                inputs_.at(plane, static_cast<Cell>(i));
        }
    }
    return bytes;
}

ZIGGURAT_KERNEL_END
