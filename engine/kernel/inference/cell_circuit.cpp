#include "engine/kernel/inference/cell_circuit.h"

#include <algorithm>
#include <cmath>

#include "engine/kernel/resistance/lanes.h"

ZIGGURAT_KERNEL_BEGIN

float CellCircuit::solve(const Geometry& geometry, const Wires& wires) {
    const int cells = geometry.cell_count();
    const int band = geometry.columns();
    for (int i = 0; i < cells; ++i) {
        std::fill_n(rows_[i].begin(), kRowLength / 2, 0.0F);
        rows_[i][0] = wires.forward[0][i];
        rows_[i][band - 1] += wires.forward[1][i];
        if (band > 1) rows_[i][band - 2] += wires.forward[2][i];
    }
    for (const int side : {0, 1}) std::copy_n(wires.to_edge[side].begin(), cells, to_edge_[side].begin());

    const float conductance = band <= kLanes       ? eliminate<1>(cells, band)
                              : band <= 2 * kLanes ? eliminate<2>(cells, band)
                                                   : eliminate<3>(cells, band);
    find_currents(geometry, wires, conductance);
    return conductance;
}

template <int Vectors>
float CellCircuit::eliminate(int cells, int band) {
    float conductance = 0;
    for (int i = 0; i < cells; ++i) {
        const float* const star = rows_[i].data();
        Lanes totals{};
        for (int v = 0; v < Vectors; ++v) totals += lanes_at(star)[v];
        const float inverse = inverse_totals_[i] = 1 / (sum(totals) + to_edge_[0][i] + to_edge_[1][i]);
        conductance += to_edge_[0][i] * to_edge_[1][i] * inverse;
        for (int k = 0; k < band; ++k) {
            const float share = star[k] * inverse;
            Lanes* const mesh = lanes_at(rows_[i + 1 + k].data());
            for (int v = 0; v < Vectors; ++v) mesh[v] += lanes_at(star + k + 1)[v] * share;
            for (const int side : {0, 1}) to_edge_[side][i + 1 + k] += to_edge_[side][i] * share;
        }
    }
    for (int i = cells - 1; i >= 0; --i) {
        float inflow = to_edge_[0][i];
        for (int k = band - 1; k >= 0; --k) inflow += rows_[i][k] * voltages_[i + 1 + k];
        voltages_[i] = inflow * inverse_totals_[i];
    }
    return conductance;
}

void CellCircuit::find_currents(const Geometry& geometry, const Wires& wires, float conductance) {
    const int cells = geometry.cell_count();
    const float scale = 0.5F / conductance;  // What flows through a cell is in two of its wires.
    for (int i = 0; i < cells; ++i) {
        currents_[i] =
            (wires.to_edge[0][i] * (1 - voltages_[i]) + wires.to_edge[1][i] * voltages_[i]) * scale;
    }
    const std::array offsets{1, geometry.columns(), geometry.columns() - 1};
    for (int d = 0; d < kForwardDirections; ++d) {
        std::array<float, kMaxCells> flows;  // NOLINT(*-member-init)
        for (int i = 0; i < cells; ++i) {
            flows[i] = wires.forward[d][i] * std::abs(voltages_[i] - voltages_[i + offsets[d]]) * scale;
        }
        for (int i = 0; i < cells; ++i) currents_[i] += flows[i];
        for (int i = 0; i < cells; ++i) currents_[i + offsets[d]] += flows[i];
    }
}

ZIGGURAT_KERNEL_END
