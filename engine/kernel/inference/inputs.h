#pragma once

#include <array>
#include <cstdint>

#include "engine/kernel/inference/cell_circuit.h"
#include "engine/kernel/inference/two_distance.h"
#include "engine/kernel/state/context.h"
#include "engine/network/input_planes.h"

ZIGGURAT_KERNEL_BEGIN

// What H-search has found of one player, for the guide's planes of the same names.
struct Findings {
    std::array<Cells, 2> full_to_side{};
    std::array<Cells, 2> semi_to_side{};
    Cells at_stake{};
    Cells choices{};
};

// Computes the input planes of a position.
class Inputs : InputPlanes, CircuitInputs {
  public:
    explicit Inputs(const Context& context);

    // The guide's planes, if there are findings.
    void compute(const Stones& stones, Color mover, const ByColor<Findings>* findings);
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
    static void describe_findings(const Findings& findings, Row* planes);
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
