#include "engine/kernel/connections/templates.h"

#include <optional>

#include "engine/patterns/shapes.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

using PlacementsByCell = std::array<std::vector<Templates::Placement>, kMaxCells>;

// Files the shape under its escape, or its end if it has none, unless it runs off the board.
void lay(const Geometry& geometry, const Shape& shape, Edge edge, int offset, bool mirrored,
         PlacementsByCell& placements) {
    const auto at = [&](Spot spot) { return locate(geometry, edge, offset, mirrored, spot, shape.end); };
    const std::optional<Cell> end = at(shape.end);
    const std::optional<Cell> anchor = at(shape.stones.empty() ? shape.end : shape.stones.front());
    if (!end || !anchor) return;
    Cells cells{*end};
    for (const Spot spot : shape.carrier) {
        const std::optional<Cell> cell = at(spot);
        if (!cell) return;
        cells.insert(*cell);
    }
    placements[index(*anchor)].push_back({cells, *end, static_cast<std::uint8_t>(side_of(edge))});
}

void lay_all(const Geometry& geometry, std::span<const Shape> shapes, Color color,
             PlacementsByCell& placements) {
    const int length = color == Color::Black ? geometry.columns() : geometry.rows();
    for (const Shape& shape : shapes) {
        for (int offset = 0; offset < length; ++offset) {
            for (const int side : {0, 1}) {
                lay(geometry, shape, edge_of(color, side), offset, false, placements);
                lay(geometry, shape, edge_of(color, side), offset, true, placements);
            }
        }
    }
}

}  // namespace

Templates::Templates(const Grid& grid) : matcher_(grid) {
    for (const Color color : kColors) {
        lay_all(grid.geometry(), edge_templates(), color, templates_[color]);
        lay_all(grid.geometry(), ladders(), color, ladders_[color]);
    }
}

ZIGGURAT_KERNEL_END
