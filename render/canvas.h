#pragma once

#include <array>
#include <complex>
#include <string>
#include <vector>

#include "engine/board/position.h"

namespace ziggurat {

// A place in a picture, with y downwards. Neighbouring cells are one unit apart.
using Point = std::complex<double>;

Point center(const Geometry& geometry, Cell cell);
Point center(const Geometry& geometry, const CellSet& cells);  // There must be some.

// Counted from 0, in hundredths.
std::array<double, 2> column_and_row(Point point);

// Just beyond the edge, opposite `near`.
Point beside(const Geometry& geometry, Edge edge, Point near);

// Light colours that are easy to tell apart.
inline constexpr std::array kTints{"#9ecae9", "#f5a9a0", "#a8dba0", "#cdb4e8", "#ffb95e",
                                   "#8fdcd3", "#f7b6d9", "#d6d95f", "#b9c0cc", "#d3a98a"};
inline const char* tint(std::size_t number) { return kTints[number % kTints.size()]; }

// A picture of a board. Marks appear over the stones, in the order in which they are added. No text is
// escaped, so none may come from a user.
class Canvas {
  public:
    explicit Canvas(const Position& position);

    void fill(const CellSet& cells, const char* color);
    void label(Cell cell, const std::string& text);
    void dot(Point at, const char* color);
    void line(Point from, Point to, const char* color);
    void double_line(Point from, Point to, const char* color);

    std::string elements() const;
    const Geometry& geometry() const { return position_.geometry(); }

  private:
    Position position_;
    std::vector<const char*> fills_;
    std::string marks_;
};

// An SVG file of boards of one size, three to a row. `title` is for those who cannot see it.
std::string svg(const std::vector<Canvas>& boards, const std::string& title);

}  // namespace ziggurat
