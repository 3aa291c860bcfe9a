#include "engine/kernel/resistance/star_mesh.h"

ZIGGURAT_KERNEL_BEGIN

void StarMesh::reset(int nodes) {
    nodes_ = nodes;
    stride_ = (nodes + kLanes - 1) / kLanes * kLanes;
    std::fill_n(row(0), nodes * stride_, 0.0F);
}

float StarMesh::solve() {
    const int source = nodes_ - 2;
    for (int node = 0; node <= source; ++node) eliminate(node);
    const float conductance = row(source)[source + 1];
    if (conductance == 0) return 0;

    // Each node's voltage is the weighted mean of its neighbours' at the time it was removed.
    std::fill_n(voltages_.begin(), stride_, 0.0F);
    voltages_[source] = 1 / conductance;
    for (int node = source - 1; node >= 0; --node) {
        voltages_[node] = dot_with_voltages(node) * inverse_totals_[node];
    }
    return conductance;
}

// Completes the node's row with the meshes of all earlier nodes.
void StarMesh::eliminate(int node) {
    int count = 0;
    for (int earlier = 0; earlier < node; ++earlier) {
        const float conductance = row(earlier)[node];
        stars_[count] = row(earlier);
        shares_[count] = conductance * inverse_totals_[earlier];
        count += static_cast<int>(conductance > 0);
    }
    const int first = node / kLanes * kLanes;
    int column = first;
    for (; column + kChunk <= stride_; column += kChunk) add_meshes<4>(node, column, count);
    const int left = (stride_ - column) / kLanes;
    if (left == 3) add_meshes<3>(node, column, count);
    if (left == 2) add_meshes<2>(node, column, count);
    if (left == 1) add_meshes<1>(node, column, count);

    Lanes* const wires = lanes_at(row(node) + first);
    const Lanes lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
    wires[0] = lane_numbers > static_cast<float>(node - first) ? wires[0] : Lanes{};
    Lanes totals{};
    for (int i = 0; i < (stride_ - first) / kLanes; ++i) totals += wires[i];
    const float total = sum(totals);
    inverse_totals_[node] = total > 1e-30F ? 1 / total : 0;
}

template <int Vectors>
void StarMesh::add_meshes(int node, int column, int count) {
    Lanes* const target = lanes_at(row(node) + column);
    Lanes sums[Vectors];  // NOLINT(*-avoid-c-arrays): std::array would drop the vector's attributes.
    for (int i = 0; i < Vectors; ++i) sums[i] = target[i];
    for (int star = 0; star < count; ++star) {
        const Lanes* const wires = lanes_at(stars_[star] + column);
        for (int i = 0; i < Vectors; ++i) sums[i] += wires[i] * shares_[star];
    }
    for (int i = 0; i < Vectors; ++i) target[i] = sums[i];
}

float StarMesh::dot_with_voltages(int node) const {
    Lanes sums{};
    for (int column = node / kLanes * kLanes; column < stride_; column += kLanes) {
        sums += *lanes_at(row(node) + column) * *lanes_at(voltages_.data() + column);
    }
    return sum(sums);
}

ZIGGURAT_KERNEL_END
