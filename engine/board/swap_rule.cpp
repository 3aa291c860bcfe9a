#include "engine/board/swap_rule.h"

#include <algorithm>
#include <array>

#include "engine/board/notation.h"

namespace ziggurat {
namespace {

constexpr int kFirstKnownSide = 7;

// From 9x9 up every board shows one picture. A first move wins unless it is close to one of Black's own
// edges, and even there it wins at the obtuse corner. From 14x14 the weak band reaches into the third row:
//
//     a b c d e f g h i j k l m n o
//   1  - - - - - - - - - - - - - - +
//    2  - - - - - - - - - - - - - + +
//     3  - + + + + - - + + + + + + + -
//      4  + + + + + + + + + + + + + + +
struct KnownBoard {
    std::array<const char*, 3> fairest{};
    char weak_from = 0;  // The columns of that stretch of the third row.
    char weak_to = 0;
};

// 16x16 to 18x18 are carried over from their neighbours: the stretch widens, and its ends are fair.
constexpr std::array<KnownBoard, kMaxSide - kFirstKnownSide + 1> kKnownBoards{{
    {{"a2", "a3", "c2"}},  // 7x7
    {{"a2", "a3", "c2"}},
    {{"a2", "b2", "i4"}},
    {{"j4", "h2", "j1"}},
    {{"c2", "b4", "a2"}},  // 11x11
    {{"j2", "l1", "l6"}},
    {{"g3", "h3", "f3"}},
    {{"f3", "g3", "i3"}, 'g', 'g'},
    {{"h3", "i3", "f3"}, 'f', 'g'},  // 15x15
    {{"j3", "i3", "e3"}, 'f', 'i'},
    {{"k3", "j3", "e3"}, 'f', 'j'},
    {{"m3", "l3", "e3"}, 'f', 'l'},
    {{"n3", "e3", "s5"}, 'f', 'm'},  // 19x19
}};

// The rows of the boards up to 9x9 are solved results.
bool wins_in_second_row(int side, int from_acute, int from_obtuse) {
    if (side <= 6) return from_acute >= 1 || side == 3;
    if (side == 7) return from_acute == 2 || from_acute >= 4;
    return from_obtuse <= 1 || (side == 9 && from_acute <= 2);
}

bool wins_in_third_row(int side, int from_acute, int from_obtuse) {
    if (from_acute == 0) return side == 6;
    if (from_obtuse == 0) return side == 6;
    if (side < kFirstKnownSide) return true;
    const KnownBoard& known = kKnownBoards[side - kFirstKnownSide];
    return 'a' + from_acute < known.weak_from || 'a' + from_acute > known.weak_to;
}

}  // namespace

SwapRule swap_rule_for(const Game& game, Color mover) {
    if (game.may_swap(mover)) return SwapRule::WeMaySwap;
    const bool opening = mover == Color::Black && game.position().occupied().empty();
    return opening && game.geometry().square() ? SwapRule::OpponentMaySwap : SwapRule::Off;
}

bool worth_swapping(const Geometry& geometry, Cell opening, std::optional<Color> winner) {
    if (winner) return winner == Color::Black;
    const Cell cell = std::min(opening, geometry.rotated(opening));
    const int side = geometry.columns();
    const int from_acute = geometry.column(cell);
    const int from_obtuse = side - 1 - from_acute;
    if (side == 4) return from_obtuse == geometry.row(cell);
    switch (geometry.row(cell)) {
        case 0:
            return from_obtuse == 0;
        case 1:
            return wins_in_second_row(side, from_acute, from_obtuse);
        case 2:
            return wins_in_third_row(side, from_acute, from_obtuse);
        case 3:
            return side != 8 || from_acute > 0;
        default:
            return true;
    }
}

bool is_established(const Geometry& geometry, Cell opening) {
    const int side = geometry.columns();
    const Cell upper = std::min(opening, geometry.rotated(opening));
    if (side >= 16 && side <= 18) return geometry.row(upper) != 2;
    const std::string cell = name(geometry, upper);
    return !(side == 14 && cell == "f3") && !(side == 15 && (cell == "h3" || cell == "i3")) &&
           !(side == 19 && (cell == "e3" || cell == "n3"));
}

std::vector<Cell> fair_openings(const Geometry& geometry) {
    const int side = geometry.columns();
    std::vector<Cell> cells;
    if (side < kFirstKnownSide) {
        cells.push_back(geometry.cell(0, side < 3 ? 0 : 1));
    } else {
        for (const char* cell : kKnownBoards[side - kFirstKnownSide].fairest)
            cells.push_back(*parse_cell(geometry, cell));
    }
    for (std::size_t i = cells.size(); i-- > 0;) cells.push_back(geometry.rotated(cells[i]));
    return cells;
}

}  // namespace ziggurat
