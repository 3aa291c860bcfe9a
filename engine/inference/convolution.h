#pragma once

#include <cstdint>
#include <span>

#include "engine/kernel/variant.h"
#include "engine/network/network.h"

ZIGGURAT_KERNEL_BEGIN

// One layer's work. Activations lie cell after cell in row order, with a cell of zeros between rows and a
// row of zeros above and below, so that the seven taps of any cell are three runs:
//
//        0 1
//       2 3 4
//        5 6
struct ConvolutionJob {
    static constexpr int kBatch = 4;

    const Network::Convolution& layer;
    std::span<const std::int32_t> biases;  // One for each output channel.
    std::span<const int> places;           // Of the board's cells. The last is repeated to fill a batch.
    int stride;                            // From a place to the one below it.
    const std::int16_t* input;
    const std::int16_t* skip;  // Null, or added to the sums.
    std::int16_t* output;      // The sums, or zero for a negative one. It must overlap neither of those.
};

void convolve(const ConvolutionJob& job);

ZIGGURAT_KERNEL_END
