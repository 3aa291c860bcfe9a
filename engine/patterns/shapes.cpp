#include "engine/patterns/shapes.h"

#include <algorithm>
#include <array>

#include <string_view>

#include "engine/base/forever.h"

namespace ziggurat {
namespace {

// The edge lies below a picture, whose rows end with a line break or a slash. O is the end, X another
// stone of ours, and a dot an empty cell. Mirror images are added when the shapes are laid on a board.
constexpr std::array<std::string_view, 5> kTemplates{
    R"(
     O
    . .)",
    R"(
      . O
     . . .
    . . . .)",
    R"(
      . O .
     . . . .
    . .   . .)",
    R"(
         . O
      . . . . .
     . . . . . .
    . . . . . . .)",
    R"(
         . O .
      . . . . . .
     . . .   . . .
    . . . . . . . .)",
};

// Each ladder runs to the right, to its escape, and is drawn at its shortest.
constexpr std::array<std::string_view, 12> kLadders{
    R"(
    O .
     . X)",
    R"(
    O X
     . .)",
    R"(
     X .
    O . .
     . . .)",
    R"(
     . X
    O . .
     . . .)",
    R"(
       . X .
    O . . . .
     . .   . .)",
    R"(
        X .
     . . . . .
    O . . . . .
     . . . . . .)",
    R"(
        . X
     . . . . .
    O . . . . .
     . . . . . .)",
    R"(
    O .
     . X
    . . .)",
    R"(
    O X .
     . . .
    . . . .)",
    R"(
     . X .
    O . . . .
     . . . . .
    . . . . . .)",
    R"(
     . . X
    O . . . .
     . . . . .
    . . . . . .)",
    R"(
     . . X .
    O . . . . .
     . .   . . .
    . . . . . . .)",
};

constexpr std::string_view kMined[]{
#include "engine/patterns/mined_templates.inc"
};

Shape read_shape(std::string_view picture) {
    const auto ends_row = [](char symbol) { return symbol == '\n' || symbol == '/'; };
    Shape shape;
    Spot spot{.height = static_cast<int>(std::ranges::count_if(picture, ends_row))};
    for (const char symbol : picture) {
        if (symbol == 'O') shape.end = spot;
        if (symbol == 'X') shape.stones.push_back(spot);
        if (symbol == '.') shape.carrier.push_back(spot);
        spot = ends_row(symbol) ? Spot{spot.height - 1, 0} : Spot{spot.height, spot.along + 1};
    }
    return shape;
}

std::vector<Shape> read_shapes(std::span<const std::string_view> pictures) {
    std::vector<Shape> shapes(pictures.size());
    std::ranges::transform(pictures, shapes.begin(), read_shape);
    return shapes;
}

// The ladder from one cell further back: each row up to the ladder's own gains a cell.
Shape lengthened(Shape ladder) {
    const Spot head = ladder.end;
    ladder.end.along -= 2;
    ladder.carrier.push_back(head);
    ladder.carrier.push_back({head.height - 1, head.along - 1});
    if (head.height == 2) ladder.carrier.push_back({0, head.along - 2});
    return ladder;
}

// How many cells of the edge the shape spans.
int width(const Shape& shape) {
    std::vector<int> places;
    for (const Spot spot : shape.carrier) {
        if (spot.height == 0) places.push_back(spot.along);
    }
    if (shape.stones.front().height == 0) places.push_back(shape.stones.front().along);
    return (std::ranges::max(places) - std::ranges::min(places)) / 2 + 1;
}

std::optional<Placed> place(const Geometry& geometry, const Shape& shape, Edge edge, int offset,
                            bool mirrored) {
    const auto at = [&](Spot spot) { return locate(geometry, edge, offset, mirrored, spot, shape.end); };
    const std::optional<Cell> end = at(shape.end);
    const std::optional<Cell> anchor = at(shape.stones.empty() ? shape.end : shape.stones.front());
    if (!end || !anchor) return std::nullopt;
    CellSet cells{*end};
    for (const Spot spot : shape.carrier) {
        const std::optional<Cell> cell = at(spot);
        if (!cell) return std::nullopt;
        cells.insert(*cell);
    }
    return Placed{cells, *end, *anchor, side_of(edge)};
}

}  // namespace

std::span<const Shape> edge_templates() {
    static const std::vector<Shape>& shapes = forever(read_shapes(kTemplates));
    return shapes;
}

std::span<const Shape> mined_templates() {
    static const std::vector<Shape>& shapes = forever(read_shapes(kMined));
    return shapes;
}

std::span<const Shape> ladders() {
    static const std::vector<Shape>& shapes = forever([] {
        std::vector<Shape> result;
        for (const std::string_view picture : kLadders) {
            for (Shape shape = read_shape(picture); width(shape) <= kMaxSide; shape = lengthened(shape)) {
                result.push_back(shape);
            }
        }
        return result;
    }());
    return shapes;
}

std::optional<Cell> locate(const Geometry& geometry, Edge edge, int offset, bool mirrored, Spot spot,
                           Spot end) {
    // Along the north edge each row starts half a cell further right. The west edge is its transpose,
    // and the other two are half turns of these.
    const int half_cells = mirrored ? end.along - spot.along : spot.along - end.along;
    const int along = offset + (half_cells - (spot.height - end.height)) / 2;
    const int column = owner(edge) == Color::Black ? along : spot.height;
    const int row = owner(edge) == Color::Black ? spot.height : along;
    if (!geometry.contains(column, row)) return std::nullopt;
    const Cell cell = geometry.cell(column, row);
    return side_of(edge) == 0 ? cell : geometry.rotated(cell);
}

std::vector<Placed> place_all(const Geometry& geometry, std::span<const Shape> shapes, Color color) {
    const int length = color == Color::Black ? geometry.columns() : geometry.rows();
    std::vector<Placed> all;
    for (const Shape& shape : shapes) {
        for (int offset = 0; offset < length; ++offset) {
            for (const int side : {0, 1}) {
                for (const bool mirrored : {false, true}) {
                    if (const auto placed = place(geometry, shape, edge_of(color, side), offset, mirrored))
                        all.push_back(*placed);
                }
            }
        }
    }
    return all;
}

}  // namespace ziggurat
