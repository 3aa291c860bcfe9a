#pragma once

#include <array>
#include <cstdint>

#include "engine/board/position.h"
#include "engine/kernel/cells/variant.h"

ZIGGURAT_KERNEL_BEGIN

using Stones = ByColor<Cells>;

inline Stones stones_of(const Position& position) {
    return {{Cells(position.stones(Color::Black)), Cells(position.stones(Color::White))}};
}

inline std::uint64_t hash(const Stones& stones, Color color) {
    std::uint64_t state = color == Color::Black ? 0x243f6a8885a308d3 : 0x13198a2e03707344;
    for (const Cells& cells : stones.values) {
        for (int i = 0; i < kWords; ++i) {
            state = (state ^ cells.word(i)) * 0x9e3779b97f4a7c15;
            state ^= state >> 32;
        }
    }
    return state * 0xbf58476d1ce4e5b9;
}

// A board's shape as masks, so that a question is answered for all cells at once by shifts.
// A direction is an index into kSteps.
class Grid {
  public:
    explicit Grid(Geometry geometry);

    const Geometry& geometry() const { return geometry_; }
    const Cells& all() const { return all_; }
    Cells empty(const Stones& stones) const { return all_ - stones[Color::Black] - stones[Color::White]; }
    const Cells& along_edge(Color color, int side) const { return along_edge_[color][side]; }
    const Cells& neighbours(Cell cell) const { return neighbours_[index(cell)]; }

    // The neighbour must be on the board.
    Cell neighbour(Cell cell, int direction) const {
        return static_cast<Cell>(index(cell) + offsets_[direction]);
    }

    // The cells whose neighbour in `direction` is one of `cells`.
    [[gnu::always_inline]] Cells facing(const Cells& cells, int direction) const {
        const int columns = geometry_.columns();
        const Cells& valid = has_neighbour_[direction];
        switch (direction) {
            case 0:
                return cells << columns & valid;
            case 1:
                return cells << (columns - 1) & valid;
            case 2:
                return cells >> 1 & valid;
            case 3:
                return cells >> columns & valid;
            case 4:
                return cells >> (columns - 1) & valid;
            default:
                return cells << 1 & valid;
        }
    }

    // The cells whose neighbour in `direction` is off the board, beyond an edge of `color`. The spot
    // beyond an obtuse corner counts for both players, since the game is the same whoever has it.
    const Cells& facing_edge(Color color, int direction) const { return facing_edge_[color][direction]; }

    // `cells` and their neighbours.
    Cells grow(const Cells& cells) const {
        const Cells left = cells >> 1 & has_neighbour_[2];
        const Cells right = cells << 1 & has_neighbour_[5];
        const int columns = geometry_.columns();
        return (cells | left | right | (cells | left) << columns | (cells | right) >> columns) & all_;
    }

    // The cells of `within` that paths through it join to those among `seeds`.
    [[gnu::flatten]] Cells flood(const Cells& seeds, const Cells& within) const {
        for (Cells reached = seeds & within;;) {
            const Cells next = grow(reached) & within;
            if (next == reached) return reached;
            reached = next;
        }
    }

    // Whether `cells` hold a chain between the edges of `color`.
    bool spans(Color color, const Cells& cells) const {
        return flood(along_edge(color, 0), cells).intersects(along_edge(color, 1));
    }

  private:
    Geometry geometry_;
    Cells all_;
    std::array<int, 6> offsets_{};
    std::array<Cells, 6> has_neighbour_;
    ByColor<std::array<Cells, 6>> facing_edge_;
    ByColor<std::array<Cells, 2>> along_edge_;
    std::array<Cells, kMaxCells> neighbours_;
};

// A position as the tables know it: after fill-in, which hides whose turn it is.
struct PositionKey {
    Stones stones;
    Color mover{};

    std::uint64_t hash() const { return ZIGGURAT_VARIANT::hash(stones, mover); }
    bool operator==(const PositionKey& other) const { return stones == other.stones && mover == other.mover; }
};

ZIGGURAT_KERNEL_END
