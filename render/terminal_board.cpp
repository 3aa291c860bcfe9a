#include "render/terminal_board.h"

#include <absl/strings/str_format.h>

namespace ziggurat {
namespace {

// From the fixed part of the 256 colours, which no theme changes.
constexpr int kBlackInk = 16;
constexpr int kWhiteInk = 231;
constexpr int kBoardInk = 137;
constexpr int kDotInk = 94;
constexpr int kMarkInk = 226;

std::string painted(int ink, int paper, const std::string& text) {
    return absl::StrFormat("\x1b[38;5;%d;48;5;%dm%s\x1b[0m", ink, paper, text);
}

}  // namespace

std::string colored_board(const Position& position, std::optional<Cell> marked) {
    const Geometry& geometry = position.geometry();
    std::string letters;
    for (int column = 0; column < geometry.columns(); ++column)
        absl::StrAppendFormat(&letters, " %c ", 'a' + column);
    letters = painted(kWhiteInk, kBlackInk, letters) + "\n";

    // A cell is three columns wide, so rows shift by one and two in turn.
    const auto indent = [](int row) { return std::string(3 * (row + 1) / 2, ' '); };
    std::string text = "   " + letters;
    for (int row = 0; row < geometry.rows(); ++row) {
        const std::string number = painted(kBlackInk, kWhiteInk, absl::StrFormat("%2d ", row + 1));
        text += indent(row) + number;
        for (int column = 0; column < geometry.columns(); ++column) {
            const Cell cell = geometry.cell(column, row);
            const std::optional<Color> stone = position.color_at(cell);
            const int ink = !stone ? kDotInk : stone == Color::Black ? kBlackInk : kWhiteInk;
            absl::StrAppend(&text, painted(kMarkInk, kBoardInk, cell == marked ? "[" : " "),
                            painted(ink, kBoardInk, stone ? "●" : "·"),
                            painted(kMarkInk, kBoardInk, cell == marked ? "]" : " "));
        }
        text += number + "\n";
    }
    return text + indent(geometry.rows()) + "   " + letters;
}

}  // namespace ziggurat
