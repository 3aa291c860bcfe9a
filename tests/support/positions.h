#pragma once

#include <ostream>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/position.h"

// Positions for tests. All randomness is seeded by the caller.
namespace ziggurat {

using Random = std::mt19937_64;

// Rows of X (Black), O (White) and dots, separated by '/'. Spaces are ignored.
Position picture(std::string_view rows);

// Moves alternating from Black.
Position after_moves(Geometry geometry, std::string_view moves);
CellSet cells_named(const Geometry& geometry, std::string_view names);

Cell random_cell(const CellSet& cells, Random& random);

// A position with that many empty cells in which nobody has won yet, if a few tries find one.
Position random_position(Geometry geometry, int empty_cells, Random& random);

// The same, but with 4-3-2s along the edges, and with acute corners that are empty or have a stone on a3
// or b3. The board must be at least 4x4.
Position position_with_ziggurats(Geometry geometry, int empty_cells, Random& random);

// Every way of colouring the board.
std::vector<Position> all_positions(Geometry geometry);

// The same game in one of the four corners of a larger board, whose other cells extend the small
// board's edges. Bit 0 of `corner` picks the east side and bit 1 the south.
Position walled_in(const Position& small, Geometry large, int corner);

// A row of a table in tests/data: size, moves, side to move, and an answer.
struct LabelledPosition {
    Position position;
    Color mover;
    std::string answer;
};
std::vector<LabelledPosition> read_positions(std::string_view file);

// These let GoogleTest show a failing case.
std::ostream& operator<<(std::ostream& out, const Position& position);
std::ostream& operator<<(std::ostream& out, const CellSet& cells);
std::ostream& operator<<(std::ostream& out, Color color);

}  // namespace ziggurat
