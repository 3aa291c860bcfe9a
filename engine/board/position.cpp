#include "engine/board/position.h"

namespace ziggurat {

Position::Position(Geometry geometry, const ByColor<CellSet>& stones) : geometry_(geometry) {
    for (const Color color : kColors) place(color, stones[color]);
}

std::optional<Color> Position::color_at(Cell cell) const {
    for (const Color color : kColors) {
        if (stones_[color].contains(cell)) return color;
    }
    return std::nullopt;
}

void Position::place(Color color, const CellSet& cells) {
    assert(cells.subset_of(empty_cells()));
    stones_[color] |= cells;
}

Position Position::with(Color color, Cell cell) const {
    Position next = *this;
    next.place(color, cell);
    return next;
}

void Position::remove(Cell cell) {
    for (const Color color : kColors) stones_[color].erase(cell);
}

Position Position::half_turn() const {
    return {geometry_,
            {{geometry_.rotated(stones_[Color::Black]), geometry_.rotated(stones_[Color::White])}}};
}

CellSet Position::chains_from(Color color, const CellSet& seeds) const {
    CellSet reached;
    CellSet frontier = seeds & stones_[color];
    while (frontier.any()) {
        const Cell cell = frontier.front();
        reached.insert(cell);
        frontier = (frontier | (geometry_.neighbours(cell) & stones_[color])) - reached;
    }
    return reached;
}

std::optional<Color> Position::winner() const {
    for (const Color color : kColors) {
        const CellSet reached = chains_from(color, geometry_.cells_along(edge_of(color, 0)));
        if (reached.intersects(geometry_.cells_along(edge_of(color, 1)))) return color;
    }
    return std::nullopt;
}

}  // namespace ziggurat
