#pragma once

#include <cmath>
#include <cstdint>

#include "engine/network/input_planes.h"
#include "gpu/board.h"

// The network's inputs, as engine/kernel/inference computes them. A test compares the two.
namespace ziggurat::gpu {

struct EdgeTemplate {
    Cells cells;
    std::int32_t end;
    std::int32_t side;
};

struct EdgeTemplates {
    const EdgeTemplate* all;  // Black's, and then as many of White's.
    std::int32_t per_player;
};

struct alignas(16) PlayerPlanes {
    std::int8_t values[InputPlanes::kPlanesPerPlayer];
};

struct Bridges {
    Cells carriers;
    Cells crossings[3];  // Steps from one carrier to the other, in directions 2, 3 and 4.

    DEVICE Bridges(const Stones& stones, Color color) {
        const Stones::Ring ring = stones.ring(color);
        UNROLL
        for (int d = 2; d < 5; ++d) {
            crossings[d - 2] = ring.one(d - 1) & ring.one(d + 1) & stones.empty() & facing(stones.empty(), d);
            carriers |= crossings[d - 2] | facing(crossings[d - 2], d + 3);
        }
    }
};

class Circuit {
  public:
    DEVICE Circuit(const Stones& stones, Color color, const Cells& carriers, const Cells (&anchors)[2]) {
        lay_wires(stones, color, carriers, anchors);
        solve();
    }

    DEVICE float conductance() const { return conductance_; }
    DEVICE float voltage(int cell) const { return voltages_[cell]; }

    DEVICE float current(int cell) const {
        const float here = voltages_[cell];
        float flow = to_edge_[0][cell] * (1 - here) + to_edge_[1][cell] * here;
        UNROLL
        for (int d = 0; d < 3; ++d) {
            flow += forward_[d][cell] * fabsf(here - voltages_[cell + step_ahead(d)]);
            if (const int from = cell - step_ahead(d); from >= 0)
                flow += forward_[d][from] * fabsf(here - voltages_[from]);
        }
        return flow * 0.5F / conductance_;
    }

  private:
    DEVICE void lay_wires(const Stones& stones, Color color, const Cells& carriers,
                          const Cells (&anchors)[2]) {
        using Ohms = CircuitInputs;
        const Bridges theirs(stones, opponent(color));
        float resistances[kCells];
        for (int i = 0; i < kCells; ++i) {
            resistances[i] = stones.of(color).contains(i)             ? Ohms::kOwnStone
                             : stones.of(opponent(color)).contains(i) ? Ohms::kTheirStone
                             : carriers.contains(i)                   ? Ohms::kOwnCarrier
                             : theirs.carriers.contains(i)            ? Ohms::kTheirCarrier
                                                                      : Ohms::kEmptyCell;
        }
        for (int i = 0; i < kCells; ++i) {
            UNROLL
            for (int d = 0; d < 3; ++d) {
                forward_[d][i] = theirs.crossings[d].contains(i) ? Ohms::kThroughTheirBridge
                                 : facing(kAll, d + 2).contains(i)
                                     ? 1 / (resistances[i] + resistances[i + step_ahead(d)])
                                     : 0;
            }
            UNROLL
            for (int side = 0; side < 2; ++side) {
                to_edge_[side][i] = (along_edge(color, side).contains(i) ? 1 / resistances[i] : 0) +
                                    (anchors[side].contains(i) ? Ohms::kTemplateWire : 0);
            }
        }
    }

    // By the star-mesh transform. The wires that it adds join only the next row's worth of cells, so they are
    // kept in registers, and move down by one with each cell removed.
    DEVICE void solve() {
        float shares[kCells][kSide];
        float mesh[kSide + 1][kSide]{};  // [k][j] joins the cell k ahead to the one j + 1 past that.
        float edges[2][kSide + 1]{};
        float conductance = 0;
        for (int i = 0; i < kCells; ++i) {
            float star[kSide];
            UNROLL
            for (int j = 0; j < kSide; ++j) star[j] = j < kSide - 1 ? mesh[0][j] : 0;
            UNROLL
            for (int d = 0; d < 3; ++d) star[step_ahead(d) - 1] += forward_[d][i];
            const float high = edges[0][0] + to_edge_[0][i];
            const float low = edges[1][0] + to_edge_[1][i];
            float total = high + low;
            UNROLL
            for (int j = 0; j < kSide; ++j) total += star[j];
            const float inverse = 1 / total;
            conductance += high * low * inverse;
            voltages_[i] = high * inverse;
            UNROLL
            for (int k = 0; k < kSide; ++k) {
                const float share = shares[i][k] = star[k] * inverse;
                UNROLL
                for (int j = 0; j < kSide; ++j) {
                    if (k + 1 + j < kSide) mesh[k][j] = mesh[k + 1][j] + star[k + 1 + j] * share;
                }
                edges[0][k] = edges[0][k + 1] + high * share;
                edges[1][k] = edges[1][k + 1] + low * share;
            }
        }
        conductance_ = conductance;

        float later[kSide]{};
        for (int i = kCells - 1; i >= 0; --i) {
            float voltage = voltages_[i];
            UNROLL
            for (int k = kSide - 1; k >= 0; --k) {
                voltage += shares[i][k] * later[k];
                if (k > 0) later[k] = later[k - 1];
            }
            voltages_[i] = later[0] = voltage;
        }
        for (int i = kCells; i < kCells + kSide; ++i) voltages_[i] = 0;
    }

    float forward_[3][kCells];
    float to_edge_[2][kCells];
    float voltages_[kCells + kSide];
    float conductance_;
};

class TwoDistance {
  public:
    static constexpr int kFar = 40;

    DEVICE TwoDistance(const Stones& stones, Color color) {
        const Cells empty = stones.empty();
        Cells neighbours[kCells];
        for (int i = 0; i < kCells; ++i) neighbours[i] = grow(Cells::of(i)) & empty;
        Cells firsts[2] = {along_edge(color, 0) & empty, along_edge(color, 1) & empty};
        for (Cells rest = stones.of(color); rest.any();) {
            const Cells members = flood(Cells::of(rest.front()), rest);
            const Cells liberties = grow(members) & empty;
            for (Cells each = liberties; each.any();) neighbours[each.take_front()] |= liberties;
            UNROLL
            for (int side = 0; side < 2; ++side) {
                if (members.intersects(along_edge(color, side))) firsts[side] |= liberties;
            }
            rest -= members;
        }
        UNROLL
        for (int side = 0; side < 2; ++side) spread(firsts[side], neighbours, distances_[side]);
    }

    DEVICE int from(int side, int cell) const { return distances_[side][cell]; }
    DEVICE int through(int cell) const { return from(0, cell) + from(1, cell); }

  private:
    // One loop, with a cell for each turn, keeps the threads in step.
    DEVICE static void spread(Cells front, const Cells* neighbours, std::uint8_t* distances) {
        for (int i = 0; i < kCells; ++i) distances[i] = kFar;
        Cells reached = front;
        Cells once;
        Cells twice;
        for (std::uint8_t distance = 1; front.any() && distance < kFar;) {
            const int cell = front.take_front();
            distances[cell] = distance;
            twice |= once & neighbours[cell];
            once |= neighbours[cell];
            if (front.any()) continue;
            front = twice - reached;
            reached |= front;
            ++distance;
        }
    }

    std::uint8_t distances_[2][kCells];
};

constexpr int lesser(int a, int b) { return a < b ? a : b; }

// Writes the half of each cell's planes that is about `color`.
DEVICE inline void describe(const Stones& stones, Color color, Color mover, const EdgeTemplates& templates,
                            PlayerPlanes* inputs) {
    using enum InputPlanes::Plane;
    constexpr int kUnit = Network::kInputUnit;
    const Cells own = stones.of(color);
    Cells anchors[2];
    for (int i = 0; i < templates.per_player; ++i) {
        const EdgeTemplate shape = templates.all[color * templates.per_player + i];
        if (shape.cells.intersects(stones.of(opponent(color)))) continue;
        UNROLL
        for (int side = 0; side < 2; ++side) {
            if (shape.side == side) anchors[side] |= Cells::of(shape.end) & own;
        }
    }
    const Cells carriers = Bridges(stones, color).carriers;
    const Circuit circuit(stones, color, carriers, anchors);
    const TwoDistance distance(stones, color);
    const Cells linked[2] = {flood(along_edge(color, 0) | anchors[0], own | carriers),
                             flood(along_edge(color, 1) | anchors[1], own | carriers)};
    int best = TwoDistance::kFar;
    for (int i = 0; i < kCells; ++i) best = lesser(best, distance.through(i));
    const int scale = 256 * kUnit / best;
    const float resistance = -0.6F * logf(circuit.conductance());
    const float best_way = 0.7F * logf(static_cast<float>(best) / 8);

    for (int i = 0; i < kCells; ++i) {
        PlayerPlanes planes{};
        const auto set = [&](int plane, int value) {
            planes.values[plane] = static_cast<std::int8_t>(value);
        };
        const auto set_share = [&](int plane, float value) {
            set(plane, static_cast<int>(fminf(fmaxf(value * kUnit, 0), 127)));
        };
        const auto set_signed = [&](int plane, float value) {
            set_share(plane, value);
            set_share(plane + 1, -value);
        };
        const bool empty = stones.empty().contains(i);
        const int row = as_seen_by(color, i) / kSide;
        UNROLL
        for (int side = 0; side < 2; ++side) {
            set(kNearEdge + side, kUnit - kUnit / 4 * lesser(side == 0 ? row : kSide - 1 - row, 4));
            set(kLinked + side, linked[side].contains(i) ? kUnit : 0);
            set(kDistance + side, empty ? lesser(distance.from(side, i) * scale / 256, 3 * kUnit / 2) : 0);
        }
        set_signed(kVoltage, 3.9F * (circuit.voltage(i) - 0.5F));
        set_share(kCurrent, 2 * sqrtf(fabsf(circuit.current(i))));
        set(kStone, own.contains(i) ? kUnit : 0);
        set(kOnBestWay, empty ? kUnit >> lesser(distance.through(i) - best, 7) : 0);
        set(kCarrier, carriers.contains(i) ? kUnit : 0);
        set_signed(kResistance, resistance);
        set_signed(kBestWay, best_way);
        inputs[2 * as_seen_by(mover, i) + (color == mover ? 0 : 1)] = planes;
    }
}

}  // namespace ziggurat::gpu
