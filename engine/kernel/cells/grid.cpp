#include "engine/kernel/cells/grid.h"

ZIGGURAT_KERNEL_BEGIN

Grid::Grid(Geometry geometry) : geometry_(geometry), all_(geometry.cells()) {
    for (const Color color : kColors) {
        for (const int side : {0, 1}) {
            along_edge_[color][side] = Cells(geometry.cells_along(edge_of(color, side)));
        }
    }
    for (const Cell cell : all_) neighbours_[index(cell)] = Cells(geometry.neighbours(cell));
    for (int direction = 0; direction < 6; ++direction) {
        const Step step = kSteps[direction];
        offsets_[direction] = step.rows * geometry.columns() + step.columns;
        for (const Cell cell : all_) {
            const int column = geometry.column(cell) + step.columns;
            const int row = geometry.row(cell) + step.rows;
            if (geometry.contains(column, row)) has_neighbour_[direction].insert(cell);
            if (!geometry.contains(0, row)) facing_edge_[Color::Black][direction].insert(cell);
            if (!geometry.contains(column, 0)) facing_edge_[Color::White][direction].insert(cell);
        }
    }
}

ZIGGURAT_KERNEL_END
