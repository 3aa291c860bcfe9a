#pragma once

#include <optional>
#include <utility>

#include "engine/board/cell_set.h"
#include "engine/board/geometry.h"

namespace ziggurat {

// The stones on a board. Whose turn it is stays with the caller, since clients enforce no turn order.
class Position {
  public:
    explicit Position(Geometry geometry) : geometry_(geometry) {}
    Position(Geometry geometry, const ByColor<CellSet>& stones);

    const Geometry& geometry() const { return geometry_; }
    const CellSet& stones(Color color) const { return stones_[color]; }
    CellSet occupied() const { return stones_[Color::Black] | stones_[Color::White]; }
    CellSet empty_cells() const { return geometry_.cells() - occupied(); }
    std::optional<Color> color_at(Cell cell) const;

    // The cells must be empty.
    void place(Color color, Cell cell) { place(color, CellSet::of(cell)); }
    void place(Color color, const CellSet& cells);
    Position with(Color color, Cell cell) const;
    void remove(Cell cell);

    // Whose turn it is when nothing says: White's if Black has more stones, and otherwise Black's.
    Color mover_by_count() const {
        return stones_[Color::Black].size() > stones_[Color::White].size() ? Color::White : Color::Black;
    }

    Position half_turn() const;

    // The stones of `color` among `seeds`, and all that chains of that colour join to them.
    CellSet chains_from(Color color, const CellSet& seeds) const;

    // The player whose chain joins both of their edges.
    std::optional<Color> winner() const;

    bool operator==(const Position&) const = default;

    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const Position& position) {  // NOLINT(*-identifier-naming)
        for (int i = 0; 64 * i < position.geometry_.cell_count(); ++i) {
            for (const CellSet& stones : position.stones_.values)
                hash = Hash::combine(std::move(hash), stones.word(i));
        }
        return hash;
    }

  private:
    Geometry geometry_;
    ByColor<CellSet> stones_;
};

}  // namespace ziggurat
