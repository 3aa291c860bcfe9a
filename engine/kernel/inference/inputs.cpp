#include "engine/kernel/inference/inputs.h"

#include <algorithm>
#include <cmath>

#include "engine/kernel/inferior/rings.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

constexpr int kUnit = Network::kInputUnit;

std::int8_t input_of(float value) {
    return static_cast<std::int8_t>(std::clamp(value * kUnit, 0.0F, 127.0F));
}

template <class Row>
void fill_signed(Row* two_planes, float value) {
    two_planes[0].fill(input_of(value));
    two_planes[1].fill(input_of(-value));
}

template <class Row>
void mark(Row& row, const Cells& cells) {
    row.fill(0);
    for (const Cell cell : cells) row[index(cell)] = kUnit;
}

}  // namespace

Inputs::Inputs(const Context& context) : context_(context), cells_(context.grid.geometry().cell_count()) {
    constexpr int kRows = 4;
    const Grid& grid = context.grid;
    for (const Color color : kColors) {
        for (const int side : {0, 1}) {
            Cells near = grid.along_edge(color, side);
            for (int row = 0; row < kRows; ++row, near = grid.grow(near)) {
                for (const Cell cell : near) near_edge_[color][side][index(cell)] += kUnit / kRows;
            }
        }
    }
    for (int d = 0; d < CellCircuit::kForwardDirections; ++d) {
        for (const Cell cell : grid.facing(grid.all(), d + 2)) on_board_[d][index(cell)] = 1;
    }
}

void Inputs::compute(const Stones& stones, Color mover, const ByColor<Findings>* findings) {
    const ByColor<Ties> ties{{find_ties(stones, Color::Black), find_ties(stones, Color::White)}};
    for (const Color color : kColors) {
        Row* const planes = &planes_[color == mover ? 0 : kPlanesPerPlayer];
        describe_stones(stones, color, ties[color], planes);
        lay_wires(stones, color, ties);
        describe_circuit(planes);
        describe_distances(stones, color, planes);
        if (findings != nullptr) describe_findings((*findings)[color], planes);
    }
}

Inputs::Ties Inputs::find_ties(const Stones& stones, Color color) const {
    const Grid& grid = context_.grid;
    const Cells empty = grid.empty(stones);
    const Rings rings(grid, stones);
    Ties ties;
    for (int d = 2; d < 5; ++d) {
        const Cells firsts =
            rings.one(color, d - 1) & rings.one(color, d + 1) & empty & grid.facing(empty, d);
        ties.crossings[d - 2] = firsts;
        ties.carriers |= firsts | grid.facing(firsts, (d + 3) % 6);
    }
    for (const Cell cell : stones[color]) {
        for (const Templates::Placement& placement : context_.templates.ending_on(color, cell)) {
            if (!placement.cells.intersects(stones[opponent(color)]))
                ties.anchors[placement.side].insert(cell);
        }
    }
    return ties;
}

void Inputs::describe_stones(const Stones& stones, Color color, const Ties& ties, Row* planes) const {
    const Grid& grid = context_.grid;
    mark(planes[kStone], stones[color]);
    mark(planes[kCarrier], ties.carriers);
    for (const int side : {0, 1}) {
        planes[kNearEdge + side] = near_edge_[color][side];
        mark(planes[kLinked + side],
             grid.flood(grid.along_edge(color, side) | ties.anchors[side], stones[color] | ties.carriers));
    }
}

void Inputs::describe_findings(const Findings& findings, Row* planes) {
    for (const int side : {0, 1}) {
        mark(planes[kFullToSide + side], findings.full_to_side[side]);
        mark(planes[kSemiToSide + side], findings.semi_to_side[side]);
    }
    mark(planes[kAtStake], findings.at_stake);
    mark(planes[kChoices], findings.choices);
}

void Inputs::lay_wires(const Stones& stones, Color color, const ByColor<Ties>& ties) {
    const Grid& grid = context_.grid;
    const Color other = opponent(color);
    std::array<float, kMaxCells + kMaxSide> resistances;  // NOLINT(*-member-init)
    resistances.fill(kEmptyCell);
    for (const Cell cell : ties[other].carriers) resistances[index(cell)] = kTheirCarrier;
    for (const Cell cell : ties[color].carriers) resistances[index(cell)] = kOwnCarrier;
    for (const Cell cell : stones[color]) resistances[index(cell)] = kOwnStone;
    for (const Cell cell : stones[other]) resistances[index(cell)] = kTheirStone;

    const int columns = grid.geometry().columns();
    const std::array offsets{1, columns, columns - 1};
    for (int d = 0; d < CellCircuit::kForwardDirections; ++d) {
        auto& wires = wires_.forward[d];
        for (int i = 0; i < cells_; ++i) {
            wires[i] = on_board_[d][i] / (resistances[i] + resistances[i + offsets[d]]);
        }
        for (const Cell cell : ties[other].crossings[d]) wires[index(cell)] = kThroughTheirBridge;
    }
    for (const int side : {0, 1}) {
        auto& wires = wires_.to_edge[side];
        wires.fill(0);
        for (const Cell cell : grid.along_edge(color, side))
            wires[index(cell)] = 1 / resistances[index(cell)];
        for (const Cell cell : ties[color].anchors[side]) wires[index(cell)] += kTemplateWire;
    }
}

void Inputs::describe_circuit(Row* planes) {
    const float conductance = circuit_.solve(context_.grid.geometry(), wires_);
    for (int i = 0; i < cells_; ++i) {
        const Cell cell = static_cast<Cell>(i);
        const float voltage = 3.9F * (circuit_.voltage(cell) - 0.5F);
        planes[kVoltage][i] = input_of(voltage);
        planes[kVoltage + 1][i] = input_of(-voltage);
        planes[kCurrent][i] = input_of(2 * std::sqrt(std::abs(circuit_.current(cell))));
    }
    fill_signed(&planes[kResistance], -0.6F * std::log(conductance));
}

void Inputs::describe_distances(const Stones& stones, Color color, Row* planes) {
    distance_.measure(context_.grid, stones, color);
    const Cells empty = context_.grid.empty(stones);
    int best = TwoDistance::kFar;
    for (const Cell cell : empty) best = std::min(best, distance_.through(cell));

    for (const int plane : {kDistance + 0, kDistance + 1, kOnBestWay + 0}) planes[plane].fill(0);
    const int scale = 256 * kUnit / best;
    for (const Cell cell : empty) {
        for (const int side : {0, 1}) {
            planes[kDistance + side][index(cell)] =
                static_cast<std::int8_t>(std::min(distance_.from(side, cell) * scale / 256, 3 * kUnit / 2));
        }
        planes[kOnBestWay][index(cell)] =
            static_cast<std::int8_t>(kUnit >> std::min(distance_.through(cell) - best, 7));
    }
    fill_signed(&planes[kBestWay], 0.7F * std::log(static_cast<float>(best) / 8));
}

ZIGGURAT_KERNEL_END
