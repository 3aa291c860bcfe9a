#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "engine/base/pages.h"
#include "engine/kernel/resistance/lanes.h"

ZIGGURAT_KERNEL_BEGIN

// A network of resistors, with the last node grounded and one ampere fed into the last but one.
//
// The circuit is solved by the star-mesh transform: a node whose wires have conductances g1..gk is replaced
// by wires gi * gj / (g1 + ... + gk) between its neighbours, until one wire is left. That is Cholesky's
// method without a subtraction, so single precision is enough, and a node cut off from the rest needs
// no special care. Sums are taken in the same order on every CPU.
// The transform is over twice as fast on these circuits as a library's dense Cholesky.
class StarMesh {
  public:
    static constexpr int kCapacity = kMaxCells + 2;

    StarMesh() : matrix_(sizeof(float) * kCapacity * (kCapacity + 2 * kChunk)) {}

    void reset(int nodes);
    void add_wire(int a, int b, float conductance) { row(std::min(a, b))[std::max(a, b)] += conductance; }

    // Returns the conductance between the two last nodes. If it is not zero, voltage() is then valid.
    float solve();
    float voltage(int node) const { return voltages_[node]; }

  private:
    static constexpr int kChunk = 4 * kLanes;  // As much of a row as is kept in registers.

    float* row(int node) const { return matrix_.as<float>() + static_cast<std::ptrdiff_t>(node) * stride_; }
    void eliminate(int node);
    template <int Vectors>
    void add_meshes(int node, int column, int count);
    float dot_with_voltages(int node) const;

    int nodes_ = 0;
    int stride_ = 0;
    Pages matrix_;  // Above the diagonal: the wires. Below it: scratch.
    std::array<float, kCapacity> inverse_totals_{};
    std::array<const float*, kCapacity> stars_{};  // The rows of the earlier nodes wired to the node in hand,
    std::array<float, kCapacity> shares_{};        // and its share of each.
    alignas(32) std::array<float, kCapacity + kLanes> voltages_{};
};

ZIGGURAT_KERNEL_END
