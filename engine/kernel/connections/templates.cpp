#include "engine/kernel/connections/templates.h"

#include "engine/patterns/shapes.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

using PlacementsByCell = std::array<std::vector<Templates::Placement>, kMaxCells>;

void lay_all(const Geometry& geometry, std::span<const Shape> shapes, Color color,
             PlacementsByCell& placements) {
    for (const Placed& each : place_all(geometry, shapes, color))
        placements[index(each.anchor)].push_back(
            {Cells(each.cells), each.end, static_cast<std::uint8_t>(each.side)});
}

}  // namespace

Templates::Templates(const Grid& grid) : matcher_(grid) {
    for (const Color color : kColors) {
        lay_all(grid.geometry(), edge_templates(), color, templates_[color]);
        lay_all(grid.geometry(), ladders(), color, ladders_[color]);
    }
}

ZIGGURAT_KERNEL_END
