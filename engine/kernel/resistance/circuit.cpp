#include "engine/kernel/resistance/circuit.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

ZIGGURAT_KERNEL_BEGIN

namespace {

// Conductances. Between nodes that touch, an empty cell resists with 1/2 and a stone not at all. Those
// of connections are tuned by matches and by the solver's node counts.
constexpr float kTouchingCells = 1;
constexpr float kTouchingGroup = 2;
constexpr float kLinkedCells = 0.5F;
constexpr float kLinkedGroup = 2;
// A connection conducts less for each cell at which the opponent can attack all its fulls at once.
constexpr float kWeakSpotCost = 0.3F;

}  // namespace

Circuit::Circuit() { wires_.reserve(std::size_t{32} * kMaxCells); }

float Circuit::measure(const Graph& graph, std::span<const VcList> links) {
    if (graph.joined()) return -kLimit;
    lay_wires(graph, links);

    // Nodes with many wires go last, which keeps the rest of the matrix near its diagonal.
    std::uint16_t count = 0;
    for (const Cell cell : graph.empty()) numbers_[index(cell)] = count++;
    for (const Cell cell : graph.groups()) numbers_[index(cell)] = count++;
    for (const Node edge : kEdgeNodes) numbers_[index(edge)] = count++;
    mesh_.reset(count);
    for (const Wire& wire : wires_) {
        mesh_.add_wire(numbers_[index(wire.from)], numbers_[index(wire.to)], wire.conductance);
    }
    const float conductance = mesh_.solve();
    if (conductance == 0) return kLimit;

    for (const Wire& wire : wires_) {
        const float drop =
            mesh_.voltage(numbers_[index(wire.from)]) - mesh_.voltage(numbers_[index(wire.to)]);
        const float current = std::abs(drop) * wire.conductance;
        currents_[index(wire.from)] += current;
        currents_[index(wire.to)] += current;
    }
    return std::clamp(-std::log(conductance), -kLimit, kLimit);
}

// Two groups with a full get no wire: the cells around them already carry that link.
void Circuit::lay_wires(const Graph& graph, std::span<const VcList> links) {
    wires_.clear();
    graph.nodes().for_each([&](Node node) {
        const bool empty = graph.is_empty(node);
        for (const Cell cell : graph.adjacent(node).cells& graph.empty()) {
            if (empty && index(cell) > index(node)) break;
            wires_.push_back({node, node_named(cell), empty ? kTouchingCells : kTouchingGroup});
        }
    });
    for (const VcList& link : links) {
        if (link.fulls.empty()) continue;
        const bool from_empty = graph.is_empty(link.from);
        const bool to_empty = graph.is_empty(link.to);
        if (!from_empty && !to_empty) continue;
        const float weakness = 1 + kWeakSpotCost * static_cast<float>(link.weak_spots.size());
        wires_.push_back(
            {link.from, link.to, (from_empty && to_empty ? kLinkedCells : kLinkedGroup) / weakness});
    }
}

int Circuit::rank(const Cells& moves, std::span<Cell> best) const {
    // The bits of a float that is not negative sort as the float does.
    std::array<std::uint64_t, kMaxCells> keys;  // NOLINT(*-member-init)
    int count = 0;
    for (const Cell cell : moves) {
        keys[count++] = std::uint64_t{std::bit_cast<std::uint32_t>(current(cell))} << 16 | index(cell);
    }
    std::sort(keys.begin(), keys.begin() + count, std::greater());
    count = std::min(count, static_cast<int>(best.size()));
    for (int i = 0; i < count; ++i) best[i] = static_cast<Cell>(keys[i] & UINT16_MAX);
    return count;
}

ZIGGURAT_KERNEL_END
