#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/network/network.h"

namespace ziggurat {

// One layer's work. Activations lie cell after cell in row order, with a cell of zeros between rows and a
// row of zeros above and below, so that the seven taps of any cell are three runs:
//
//        0 1
//       2 3 4
//        5 6
struct ConvolutionJob {
    static constexpr int kBatch = 8;

    const Network::Convolution& layer;
    std::span<const std::int32_t> biases;  // One for each output channel.
    std::span<const int> places;           // Of the board's cells. The last is repeated to fill a batch.
    int stride;                            // From a place to the one below it.
    const std::uint8_t* input;
    const std::uint8_t* skip;  // Null, or added to the sums.
    std::uint8_t* output;      // The sums, cut to what a byte holds. It must overlap neither of those.
};

using Convolver = void (*)(const ConvolutionJob&);

// Those that run on this CPU: the fastest first, and last one that runs on any. All give the same bytes.
std::vector<Convolver> convolvers();

}  // namespace ziggurat
