#pragma once

#include <array>
#include <cstdint>

#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

// An endpoint inside H-search: an empty cell, a group named by one of its stones, or an edge together
// with the groups that touch it. Nodes below kMaxCells have the number of their cell.
enum class Node : std::uint16_t {};

inline constexpr int kMaxNodes = kMaxCells + 2;
inline constexpr Node kNoNode{kMaxNodes};
inline constexpr std::array kEdgeNodes{Node{kMaxCells}, Node{kMaxCells + 1}};

using ziggurat::index;
constexpr int index(Node node) { return static_cast<int>(node); }
constexpr bool is_edge(Node node) { return index(node) >= kMaxCells; }
constexpr Node node_named(Cell cell) { return static_cast<Node>(cell); }
constexpr Cell cell_of(Node node) { return static_cast<Cell>(node); }

// The cell that names a node; none for an edge.
inline Cells cells_of(Node node) { return is_edge(node) ? Cells() : Cells::of(cell_of(node)); }

inline Endpoint endpoint_of(Node node, Color color) {
    if (is_edge(node)) return edge_of(color, index(node) - kMaxCells);
    return cell_of(node);
}

// Edges have their own bits, so that the 64 cells of an 8x8 board still fit one word.
struct NodeSet {
    static constexpr unsigned kBothEdges = 3;
    Cells cells;
    unsigned edges = 0;

    bool contains(Node node) const {
        return is_edge(node) ? (edges >> (index(node) - kMaxCells) & 1) != 0 : cells.contains(cell_of(node));
    }
    void insert(Node node) {
        if (is_edge(node)) {
            edges |= 1U << (index(node) - kMaxCells);
        } else {
            cells.insert(cell_of(node));
        }
    }
    NodeSet operator&(const NodeSet& other) const { return {cells & other.cells, edges & other.edges}; }
    NodeSet operator-(const Cells& other) const { return {cells - other, edges}; }

    template <class Visit>
    [[gnu::always_inline]] void for_each(Visit visit) const {
        // One loop body for both kinds keeps the inlined code small.
        NodeSet rest = *this;
        for (auto cell = cells.begin(); rest.edges != 0 || cell != cells.end();) {
            Node node{};
            if (rest.edges != 0) {
                node = kEdgeNodes[~rest.edges & 1];
                rest.edges &= rest.edges - 1;
            } else {
                node = node_named(*cell);
                ++cell;
            }
            visit(node);
        }
    }
};

// One player's view of a position: their nodes and which of them touch. The opponent's stones are holes.
class Graph {
  public:
    // A group keeps a name from `old_names` if it has one.
    void build(const Grid& grid, const Stones& stones, Color color, const Cells& old_names = {});

    // Whether the player's chain is complete. If so, nothing else here has a meaning.
    bool joined() const { return joined_; }

    const Cells& empty() const { return empty_; }
    const Cells& groups() const { return groups_; }  // The names of the groups that touch no edge.
    NodeSet nodes() const { return {empty_ | groups_, NodeSet::kBothEdges}; }
    bool is_empty(Node node) const { return !is_edge(node) && empty_.contains(cell_of(node)); }

    // The node that a cell, or a node of an earlier position, now belongs to; kNoNode if the opponent's.
    Node node_of(Node node) const { return node_of_[index(node)]; }
    Node node_of(Cell cell) const { return node_of_[index(cell)]; }
    Node node_of(Edge edge) const { return node_of(kEdgeNodes[side_of(edge)]); }
    Node node_at(const Endpoint& end) const {
        const Cell* cell = std::get_if<Cell>(&end);
        return cell != nullptr ? node_of(*cell) : node_of(std::get<Edge>(end));
    }

    const NodeSet& adjacent(Node node) const { return adjacent_[index(node)]; }

  private:
    void add_group(Node node, const Cells& members, const Cells& liberties);

    bool joined_ = false;
    Cells empty_;
    Cells groups_;
    std::array<Node, kMaxNodes> node_of_{};
    std::array<NodeSet, kMaxNodes> adjacent_;
};

ZIGGURAT_KERNEL_END
