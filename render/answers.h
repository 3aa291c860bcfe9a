#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/api/swap.h"
#include "engine/board/group.h"
#include "engine/board/notation.h"
#include "engine/types/play.h"
#include "engine/types/results.h"

// The engine's results as the text that HexGui draws and benzene's users know.
namespace ziggurat {

//   a  b  c
//  1\.  B  .\1
//   2\W  .  .\2
//      a  b  c
std::string diagram(const Position& position);

// B, W or a dot for each cell.
std::string stone_letters(const Position& position);

// Pairs such as "a1 fcb a3 iv[b3] a4 id[b4-c4] d1 x", in row order. A cell gets the first mark that applies
// of fill-in, vulnerable, dominated and losing.
std::string inferior_marks(const Geometry& geometry, const FillIn& fill_in,
                           std::span<const InferiorMove> inferior, const CellSet& losing);

// Such as "black b2 b4 semi and [ b3 ] [ ] b3".
std::string connection_record(const Geometry& geometry, Color color, const Connection& connection);

// Edges first, as in "north c1 d1".
std::string group_text(const Geometry& geometry, const Group& group);

inline const char* initial(Color color) { return color == Color::Black ? "B" : "W"; }

// "win", "loss" or "unknown".
const char* proved_result(Color mover, std::optional<Color> winner);

// The cell, or "swap".
std::string move_name(const Geometry& geometry, const RankedMove& move);

// The names of its line, the move's own first.
std::vector<std::string> line_names(const Geometry& geometry, const RankedMove& move);

template <class Cells>
std::vector<std::string> cell_names(const Geometry& geometry, const Cells& cells) {
    std::vector<std::string> names;
    for (const Cell cell : cells) names.push_back(name(geometry, cell));
    return names;
}

// These two have "swap" first, if it wins.
std::vector<std::string> main_line_names(const Geometry& geometry, const Proof& proof);
std::vector<std::string> winning_names(const Geometry& geometry, const Proof& proof);

// The board, with a mark in place of each empty cell's dot.
std::string marked_diagram(const Position& position, const std::function<char(Cell)>& mark);

// W, + or w for a move to swap, and L, - or l, by its source.
char opening_mark(const Opening& opening);

// "full", "semi", "none" or "unknown".
const char* connection_word(Color linker, const LinkAnswer& answer);

// A line for each move, such as "move c3 chance 0.612 result unknown nodes 812 line c3 d4".
std::string ranking_lines(const Geometry& geometry, Color mover, const Ranking& ranking);

}  // namespace ziggurat
