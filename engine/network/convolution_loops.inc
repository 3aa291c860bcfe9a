// The loops of a convolution. convolution.cpp includes this once for each instruction set, in a namespace
// that defines the vectors and their operations.

constexpr int kVectorBytes = kGroup * kOutputs * sizeof(Weight);

// The sums of three rows of the board, each with a spare cell at either end for the taps that leave the
// board.
struct SumRows {
    std::int32_t* above;
    std::int32_t* here;
    std::int32_t* below;
};

// Adds what one cell's nonzero groups of inputs give to a tile of outputs, in that cell and its neighbours.
// There is an `I` for each tap of each vector of the tile.
template <int... I>
[[gnu::always_inline]] inline void scatter_tile(std::integer_sequence<int, I...>, const std::int8_t* tile,
                                                const std::uint8_t* cell, std::uint64_t groups, SumRows sums,
                                                std::ptrdiff_t outputs) {
    Products products[sizeof...(I)]{};
    do {
        const std::size_t group = static_cast<unsigned>(std::countr_zero(groups));
        const std::int8_t* weights = tile + group * sizeof...(I) * kVectorBytes;
        asm("" : "+r"(weights));  // Or g++ would keep a pointer for each vector, and run out of registers.
        const auto repeated = repeat(cell + group * kGroup);
        (products[I].add(repeated, weights + I * kVectorBytes), ...);
    } while ((groups &= groups - 1) != 0);
    // A cell is tap 0 of the neighbour below it, and so on.
    const std::array<std::int32_t*, kTaps> targets{sums.below, sums.below - outputs, sums.here + outputs,
                                                   sums.here,  sums.here - outputs,  sums.above + outputs,
                                                   sums.above};
    (products[I].add_to(targets[I % kTaps] + I / kTaps * kOutputs), ...);
}

// The outputs from `channel` on, in the widest tiles that fit.
template <int Vectors>
[[gnu::always_inline]] inline void scatter_from(const Convolution& layer, const std::uint8_t* cell,
                                                std::uint64_t groups, SumRows sums, std::ptrdiff_t channel) {
    const std::ptrdiff_t outputs = layer.outputs;
    for (; channel + Vectors * kOutputs <= outputs; channel += Vectors * kOutputs) {
        scatter_tile(std::make_integer_sequence<int, kTaps * Vectors>(),
                     layer.packed_weights.data() + channel * kTaps * layer.inputs * sizeof(Weight), cell, groups,
                     {sums.above + channel, sums.here + channel, sums.below + channel}, outputs);
    }
    if constexpr (Vectors > 1) scatter_from<Vectors - 1>(layer, cell, groups, sums, channel);
}

// For activations so large that a sum might wrap.
[[gnu::noinline]] inline void scatter_in_halves(const Convolution& layer, const std::uint8_t* cell,
                                                SumRows sums) {
    for (const int rounding : {0, 1}) {
        std::array<std::uint8_t, Convolution::kMaxChannels> half{};
        for (int i = 0; i < layer.inputs; ++i) half[i] = static_cast<std::uint8_t>((cell[i] + rounding) / 2);
        const Survey found = survey(half.data(), layer.inputs);
        if (found.square_norm > layer.safe_square_norm) {
            scatter_in_halves(layer, half.data(), sums);
        } else if (found.nonzero_groups != 0) {
            scatter_from<kTileVectors>(layer, half.data(), found.nonzero_groups, sums, 0);
        }
    }
}

[[gnu::always_inline]] inline void scatter_row(const Convolution& layer, const std::uint8_t* cell,
                                               int columns, SumRows sums) {
    const int inputs = layer.inputs;
    const int outputs = layer.outputs;
    // All first, so that the CPU knows early how long each loop will be.
    std::array<Survey, ConvolutionJob::kMaxColumns> surveys;
    for (int column = 0; column < columns; ++column) surveys[column] = survey(cell + column * inputs, inputs);
    for (int column = 0; column < columns; ++column, cell += inputs) {
        const Survey found = surveys[column];
        if (found.square_norm > layer.safe_square_norm) [[unlikely]] {
            scatter_in_halves(layer, cell, sums);
        } else if (found.nonzero_groups != 0) {
            scatter_from<kTileVectors>(layer, cell, found.nonzero_groups, sums, 0);
        }
        sums = {sums.above + outputs, sums.here + outputs, sums.below + outputs};
    }
}

inline void convolve(const Convolution& layer, const ConvolutionJob& job) {
    const std::ptrdiff_t outputs = layer.outputs;
    const bool residual = job.residual;
    const std::ptrdiff_t row_length = job.columns * outputs;
    const std::ptrdiff_t stride = row_length + 2 * outputs;
    job.scratch.resize(4 * stride);
    std::int32_t* const fresh_row = job.scratch.data();
    for (std::ptrdiff_t i = 0; i < stride; i += outputs) std::ranges::copy(job.biases, fresh_row + i);
    SumRows sums{fresh_row + stride + outputs, fresh_row + 2 * stride + outputs,
                 fresh_row + 3 * stride + outputs};
    for (std::int32_t* const row : {sums.above, sums.here}) std::copy_n(fresh_row, stride, row - outputs);

    for (int row = 0; row <= job.rows; ++row, sums = {sums.here, sums.below, sums.above}) {
        if (row < job.rows) {
            std::copy_n(fresh_row, stride, sums.below - outputs);
            scatter_row(layer, job.input + row * job.columns * layer.inputs, job.columns, sums);
        }
        if (row == 0) continue;
        std::uint8_t* const output = job.output + (row - 1) * row_length;
        for (std::ptrdiff_t i = 0; i < row_length; i += Convolution::kLanes)
            activate(sums.above + i, residual, output + i);
    }
}

// By tile, then by group of inputs, then by vector of outputs, then by tap. In a vector, each lane has a
// group's weights.
inline void pack(Convolution& layer, std::span<const std::int8_t> weights) {
    layer.packed_weights.resize(weights.size() * sizeof(Weight));
    auto* const packed = reinterpret_cast<Weight*>(layer.packed_weights.data());
    const std::int8_t* weight = weights.data();
    for (int output = 0; output < layer.outputs; ++output) {
        const int first = output - output % (kTileVectors * kOutputs);
        const int width = std::min(kTileVectors * kOutputs, layer.outputs - first);
        for (int tap = 0; tap < kTaps; ++tap) {
            for (int input = 0; input < layer.inputs; ++input) {
                const int vector = (input / kGroup * width + output - first) / kOutputs * kTaps + tap;
                const int lane = vector * kOutputs + lane_of(output % kOutputs);
                packed[first * kTaps * layer.inputs + lane * kGroup + input % kGroup] = *weight++;
            }
        }
    }
    layer.run = convolve;
}
