#include "engine/board/geometry.h"

#include <cstdlib>

namespace ziggurat {

std::optional<Cell> Geometry::neighbour(Cell from, Step step) const {
    const int to_column = column(from) + step.columns;
    const int to_row = row(from) + step.rows;
    if (!contains(to_column, to_row)) return std::nullopt;
    return cell(to_column, to_row);
}

CellSet Geometry::neighbours(Cell from) const {
    CellSet result;
    for (const Step step : kSteps) {
        if (const std::optional<Cell> next = neighbour(from, step)) result.insert(*next);
    }
    return result;
}

int Geometry::distance(Cell a, Cell b) const {
    const int across = column(a) - column(b);
    const int down = row(a) - row(b);
    return (std::abs(across) + std::abs(down) + std::abs(across + down)) / 2;
}

CellSet Geometry::rotated(const CellSet& cells) const {
    CellSet turned;
    for (const Cell cell : cells) turned.insert(rotated(cell));
    return turned;
}

CellSet Geometry::cells() const {
    CellSet result;
    for (int i = 0; i < cell_count(); ++i) result.insert(static_cast<Cell>(i));
    return result;
}

CellSet Geometry::cells_along(Edge edge) const {
    CellSet result;
    if (owner(edge) == Color::Black) {
        for (int i = 0; i < columns_; ++i) result.insert(cell(i, side_of(edge) * (rows_ - 1)));
    } else {
        for (int i = 0; i < rows_; ++i) result.insert(cell(side_of(edge) * (columns_ - 1), i));
    }
    return result;
}

}  // namespace ziggurat
