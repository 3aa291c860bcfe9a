#pragma once

#include <compare>
#include <optional>
#include <span>

#include <vector>

#include "engine/board/geometry.h"

namespace ziggurat {

// A place near an edge: its row counted from the edge, and how far along it lies, in half cells.
struct Spot {
    int height = 0;
    int along = 0;

    auto operator<=>(const Spot&) const = default;
};

// A stone on `end` is connected to the edge if we also have `stones`, and the opponent has none on the
// carrier. The tests prove every shape with the solver.
struct Shape {
    Spot end;
    std::vector<Spot> stones;
    std::vector<Spot> carrier;
};

// The edge templates of a single stone, through the fourth row.
std::span<const Shape> edge_templates();

// Second- and third-row ladders with their escapes, at every length that fits the largest board.
std::span<const Shape> ladders();

// Edge templates of several stones, through the fifth row, that H-search often needs and cannot derive.
// They are found by tools/mine_templates.cpp. The end is on the top row.
std::span<const Shape> mined_templates();

// Where `spot` falls when the shape's end is `offset` cells along `edge`; nothing if off the board.
std::optional<Cell> locate(const Geometry& geometry, Edge edge, int offset, bool mirrored, Spot spot,
                           Spot end);

// A shape on a board.
struct Placed {
    CellSet cells;  // The carrier and the end.
    Cell end;
    Cell anchor;  // Its first other stone, or the end if it has none.
    int side;
};

// The shapes in every way that they fit along the edges of `color`.
std::vector<Placed> place_all(const Geometry& geometry, std::span<const Shape> shapes, Color color);

}  // namespace ziggurat
