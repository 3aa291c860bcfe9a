#pragma once

#include <array>
#include <cstdint>

#include "engine/kernel/inference/cell_circuit.h"
#include "engine/kernel/inference/two_distance.h"
#include "engine/kernel/state/context.h"
#include "engine/network/network.h"

ZIGGURAT_KERNEL_BEGIN

// What the network is told of a position: for each cell, sixteen numbers about the mover and then the same
// sixteen about the opponent. None needs H-search, and none is negative: a signed number takes two planes.
// Saved networks depend on their meaning.
class Inputs {
  public:
    // A half turn of the board exchanges the members of each of the first four pairs.
    enum Plane : std::uint8_t {
        kNearEdge = 0,  // For each side: falls off over four rows.
        kLinked = 2,    // For each side: joined to it by stones, bridges and single-stone templates.
        kDistance = 4,  // For each side: two-distance, as a share of the best way across.
        kVoltage = 6,   // Signed, from halfway between the sides.
        kCurrent = 8,
        kStone,
        kOnBestWay,     // How little the two-distance across through this cell exceeds the best.
        kCarrier,       // Of a bridge.
        kResistance,    // Its logarithm, signed, and the same on each cell.
        kBestWay = 14,  // The least two-distance across, likewise.
        kPlanesPerPlayer = 16,
    };
    static_assert(2 * kPlanesPerPlayer == Network::kInputs);

    explicit Inputs(const Context& context);

    void compute(const Stones& stones, Color mover);
    std::int8_t at(int plane, Cell cell) const { return planes_[plane][index(cell)]; }

  private:
    using Row = std::array<std::int8_t, kMaxCells>;

    // A player's connections that a glance shows.
    struct Ties {
        Cells carriers;  // Of bridges.
        std::array<Cells, CellCircuit::kForwardDirections>
            crossings;                 // Steps from one such cell to the other.
        std::array<Cells, 2> anchors;  // Stones with a template to each side.
    };

    Ties find_ties(const Stones& stones, Color color) const;
    void lay_wires(const Stones& stones, Color color, const ByColor<Ties>& ties);
    void describe_stones(const Stones& stones, Color color, const Ties& ties, Row* planes) const;
    void describe_circuit(Row* planes);
    void describe_distances(const Stones& stones, Color color, Row* planes);

    const Context& context_;
    int cells_;
    ByColor<std::array<Row, 2>> near_edge_{};
    std::array<std::array<float, kMaxCells>, CellCircuit::kForwardDirections> on_board_{};  // 1 or 0.
    CellCircuit::Wires wires_{};
    CellCircuit circuit_;
    TwoDistance distance_;
    std::array<Row, Network::kInputs> planes_{};
};

ZIGGURAT_KERNEL_END
