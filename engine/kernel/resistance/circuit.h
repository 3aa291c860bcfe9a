#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/kernel/connections/graph.h"
#include "engine/kernel/connections/vc_list.h"
#include "engine/kernel/resistance/star_mesh.h"

ZIGGURAT_KERNEL_BEGIN

// Anshelevich's resistance circuit (2002). A player's nodes are joined by a wire wherever they touch or have
// a full connection, and the resistance between the edges says how far that player is from winning.
class Circuit {
  public:
    // The logarithm of the resistance is kept within this, even for a joined or a cut circuit.
    static constexpr float kLimit = 10;

    Circuit();

    void clear_currents() { currents_.fill(0); }

    // Returns the logarithm of one player's resistance, and adds that player's currents to the cells.
    float measure(const Graph& graph, std::span<const VcList> links);

    // The current through an empty cell's wires: high where a move matters.
    float current(Cell cell) const { return currents_[index(cell)]; }

    // Writes the best of `moves` by current to `best`, in order, and returns how many it wrote.
    int rank(const Cells& moves, std::span<Cell> best) const;

  private:
    struct Wire {
        Node from;
        Node to;
        float conductance;
    };

    void lay_wires(const Graph& graph, std::span<const VcList> links);

    StarMesh mesh_;
    std::vector<Wire> wires_;  // Keeps its capacity from one position to the next.
    std::array<std::uint16_t, kMaxNodes> numbers_{};
    std::array<float, kMaxNodes> currents_{};
};

ZIGGURAT_KERNEL_END
