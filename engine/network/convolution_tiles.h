// The loops of a convolution. convolution.cpp includes this once for each instruction set, in a namespace
// that says what Products, Sums, kOutputs, kTileCells and kTileVectors are there.

// Some cells and some output channels, as many as the registers hold. The sanitizers would make this twenty
// times slower.
template <int Vectors>
__attribute__((no_sanitize("address", "thread", "undefined"))) void convolve_tile(const ConvolutionJob& job,
                                                                                  const int* places,
                                                                                  std::ptrdiff_t channel) {
    constexpr std::ptrdiff_t kQuad = Network::kQuad;
    const std::ptrdiff_t inputs = job.layer.inputs;
    const std::ptrdiff_t outputs = std::ssize(job.biases);
    const std::int8_t* weights = job.layer.weights.data() + kQuad * channel;
    const std::array<std::ptrdiff_t, 3> run_starts{-job.stride, -1, job.stride - 1};

    std::array<std::array<Sums, Vectors>, kTileCells> sums;  // NOLINT(*-member-init)
    for (std::array<Sums, Vectors>& cell : sums) {
        for (int v = 0; v < Vectors; ++v) cell[v].start(&job.biases[channel + v * kOutputs]);
    }
#pragma GCC unroll 1
    for (int run = 0; run < 3; ++run) {
        std::array<const std::uint8_t*, kTileCells> taps{};
        for (int i = 0; i < kTileCells; ++i) taps[i] = job.input + (places[i] + run_starts[run]) * inputs;
        std::array<std::array<Products, Vectors>, kTileCells> products{};
        const std::ptrdiff_t length = (run == 1 ? 3 : 2) * inputs;
        for (std::ptrdiff_t k = 0; k < length; k += kQuad, weights += kQuad * outputs) {
#pragma GCC unroll 8
            for (int i = 0; i < kTileCells; ++i) {
#pragma GCC unroll 3
                for (int v = 0; v < Vectors; ++v)
                    products[i][v].add(weights + kQuad * kOutputs * v, taps[i] + k);
            }
        }
#pragma GCC unroll 8
        for (int i = 0; i < kTileCells; ++i) {
#pragma GCC unroll 3
            for (int v = 0; v < Vectors; ++v) sums[i][v].add(products[i][v]);
        }
    }
    for (int i = 0; i < kTileCells; ++i) {
        for (int v = 0; v < Vectors; ++v) {
            const std::ptrdiff_t offset = places[i] * outputs + channel + v * kOutputs;
            sums[i][v].store(job.skip != nullptr ? job.skip + offset : nullptr, job.output + offset);
        }
    }
}

// The output channels from `channel` on.
template <int Vectors>
void convolve_from(const ConvolutionJob& job, std::ptrdiff_t channel) {
    for (; channel + Vectors * kOutputs <= std::ssize(job.biases); channel += Vectors * kOutputs) {
        for (std::size_t i = 0; i < job.places.size(); i += kTileCells) {
            convolve_tile<Vectors>(job, &job.places[i], channel);
        }
    }
    if constexpr (Vectors > 1) convolve_from<Vectors - 1>(job, channel);
}

inline void convolve(const ConvolutionJob& job) { convolve_from<kTileVectors>(job, 0); }
