#pragma once

#include <array>

#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// A circuit with a node for every cell and wires between neighbours only, which needs no H-search.
//
// The star-mesh transform solves it, as in star_mesh.h. In row order no wire spans more than a row, and
// removing a node makes none that does, so each node costs a few vectors for each column.
class CellCircuit {
  public:
    static constexpr int kForwardDirections = 3;  // 2, 3 and 4 lead to later cells.

    // Conductances. A wire that would leave the board must have none.
    struct Wires {
        std::array<std::array<float, kMaxCells>, kForwardDirections> forward;
        std::array<std::array<float, kMaxCells>, 2> to_edge;
    };

    // Holds the edge on side 0 at one volt and the other at none. Returns the conductance between them.
    float solve(const Geometry& geometry, const Wires& wires);

    float voltage(Cell cell) const { return voltages_[index(cell)]; }

    // What flows through the cell, as a share of the whole.
    float current(Cell cell) const { return currents_[index(cell)]; }

  private:
    static constexpr int kRowLength = 48;  // The widest band, and as many zeros.
    static constexpr int kPadded = kMaxCells + kRowLength;

    template <int Vectors>
    float eliminate(int cells, int band);
    void find_currents(const Geometry& geometry, const Wires& wires, float conductance);

    alignas(32) std::array<std::array<float, kRowLength>, kPadded> rows_{};  // To each of the next cells.
    std::array<std::array<float, kPadded>, 2> to_edge_{};
    std::array<float, kMaxCells> inverse_totals_{};
    std::array<float, kPadded> voltages_{};
    std::array<float, kPadded> currents_{};
};

ZIGGURAT_KERNEL_END
