#pragma once

#include <array>
#include <cassert>
#include <optional>

#include "engine/board/cell.h"
#include "engine/board/cell_set.h"

namespace ziggurat {

inline constexpr int kMaxSide = 19;

// A step to a neighbour. Steps next to each other in kSteps lead to cells next to each other.
//
//       0 1
//      5 . 2
//       4 3
struct Step {
    int columns;
    int rows;
};
inline constexpr std::array<Step, 6> kSteps{{{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}}};

// The shape of a board. Columns and rows count from zero, and a1 is an acute corner.
class Geometry {
  public:
    constexpr Geometry(int columns, int rows) : columns_(columns), rows_(rows) {
        assert(columns >= 1 && columns <= kMaxSide && rows >= 1 && rows <= kMaxSide);
    }
    constexpr explicit Geometry(int side) : Geometry(side, side) {}

    constexpr int columns() const { return columns_; }
    constexpr int rows() const { return rows_; }
    constexpr int cell_count() const { return columns_ * rows_; }
    constexpr bool square() const { return columns_ == rows_; }

    constexpr bool contains(int column, int row) const {
        return column >= 0 && column < columns_ && row >= 0 && row < rows_;
    }
    constexpr Cell cell(int column, int row) const {
        assert(contains(column, row));
        return static_cast<Cell>(row * columns_ + column);
    }
    constexpr int column(Cell cell) const { return index(cell) % columns_; }
    constexpr int row(Cell cell) const { return index(cell) / columns_; }

    // The half turn, a symmetry of every board.
    constexpr Cell rotated(Cell cell) const { return static_cast<Cell>(cell_count() - 1 - index(cell)); }
    CellSet rotated(const CellSet& cells) const;
    // The reflection in the long diagonal of a square board, a symmetry once colours are exchanged.
    constexpr Cell transposed(Cell from) const { return cell(row(from), column(from)); }

    std::optional<Cell> neighbour(Cell from, Step step) const;
    CellSet neighbours(Cell from) const;
    int distance(Cell a, Cell b) const;
    CellSet cells() const;
    CellSet cells_along(Edge edge) const;

    constexpr bool operator==(const Geometry&) const = default;

  private:
    int columns_;
    int rows_;
};

}  // namespace ziggurat
