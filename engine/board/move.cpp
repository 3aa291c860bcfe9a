#include "engine/board/move.h"

#include <array>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"

namespace ziggurat {
namespace {

struct MoveWord {
    Move move;
    std::string_view word;
};

// The first word for a move is the one written.
constexpr std::array<MoveWord, 5> kMoveWords{{
    {Move::swap_pieces(), "swap-pieces"},
    {Move::swap_pieces(), "swap"},
    {Move::swap_sides(), "swap-sides"},
    {Move::pass(), "pass"},
    {Move::resign(), "resign"},
}};

}  // namespace

std::string name(const Geometry& geometry, Move move) {
    for (const MoveWord& entry : kMoveWords) {
        if (entry.move == move) return std::string(entry.word);
    }
    return name(geometry, move.cell());
}

absl::StatusOr<Move> parse_move(const Geometry& geometry, std::string_view text) {
    const std::string word = lower(text);
    for (const MoveWord& entry : kMoveWords) {
        if (entry.word == word) return entry.move;
    }
    ASSIGN_OR_RETURN(const Cell cell, parse_cell(geometry, text));
    return Move::stone(cell);
}

}  // namespace ziggurat
