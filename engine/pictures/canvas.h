#pragma once

#include <complex>
#include <string>
#include <vector>

#include "engine/board/position.h"

namespace ziggurat {

// A place in a picture, with y downwards. Neighbouring cells are one unit apart.
using Point = std::complex<double>;

Point center(const Geometry& geometry, Cell cell);
Point center(const Geometry& geometry, const CellSet& cells);  // There must be some.

// Just beyond the edge, opposite `near`.
Point beside(const Geometry& geometry, Edge edge, Point near);

// Light colours that are easy to tell apart, repeating after a while.
const char* tint(std::size_t number);

// An SVG picture of a board. Marks appear over the stones, in the order in which they are added. No text is
// escaped, so none may come from a user.
class Canvas {
  public:
    // `title` is for those who cannot see the picture.
    Canvas(const Position& position, std::string title);

    void fill(const CellSet& cells, const char* color);
    void label(Cell cell, const std::string& text);
    void dot(Point at, const char* color);
    // Curves through `via`.
    void line(Point from, Point via, Point to, const char* color);
    void double_line(Point from, Point via, Point to, const char* color);

    // Each cell is a polygon with its name as `data-cell`, and the stones are in the group `stones`.
    std::string svg() const;

  private:
    Position position_;
    std::string title_;
    std::vector<const char*> fills_;
    std::string marks_;
};

}  // namespace ziggurat
