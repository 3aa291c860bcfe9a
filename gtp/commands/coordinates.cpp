#include "gtp/commands/coordinates.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <optional>
#include <string_view>
#include <vector>

#include "engine/base/text.h"

namespace ziggurat::gtp {
namespace {

constexpr std::string_view kGoLetters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
constexpr int kGoLetterCount = kGoLetters.size();
constexpr int kFarOffTheBoard = 999;

// On the Go board, from 0 at the top left.
struct GoPoint {
    int x;
    int y;
};

// "(X,Y)", or a vertex such as "AB22".
std::optional<GoPoint> parse_point(const Geometry& geometry, const std::string& word) {
    const auto number = [](std::string_view text) { return parse_integer(text, 0, kFarOffTheBoard); };
    if (word.starts_with('(') && word.ends_with(')')) {
        const std::vector<std::string> parts = absl::StrSplit(word.substr(1, word.size() - 2), ',');
        if (parts.size() != 2 || !number(parts[0]).ok() || !number(parts[1]).ok()) return std::nullopt;
        return GoPoint{*number(parts[0]), *number(parts[1])};
    }
    const std::string vertex = absl::AsciiStrToUpper(word);
    const std::size_t letters = vertex.find_first_not_of(kGoLetters);
    if (letters == 0 || letters > 2 || !number(vertex.substr(letters)).ok()) return std::nullopt;
    int column = 0;
    for (const char letter : vertex.substr(0, letters))
        column = column * kGoLetterCount + static_cast<int>(kGoLetters.find(letter)) + 1;
    return GoPoint{column - 1, 2 * geometry.rows() + 1 - *number(vertex.substr(letters))};
}

}  // namespace

std::string client_name(Coordinates coordinates, const Geometry& geometry, Move move) {
    if (coordinates == Coordinates::Plain || move.kind() != Move::Kind::Stone) return name(geometry, move);
    const int row = geometry.row(move.cell());
    const int x = 2 * geometry.column(move.cell()) + row + 1;
    std::string text;
    if (x >= kGoLetterCount) text += kGoLetters[x / kGoLetterCount - 1];
    text += kGoLetters[x % kGoLetterCount];
    return absl::StrCat(text, 2 * (geometry.rows() - row));
}

absl::StatusOr<Move> parse_client_move(Coordinates coordinates, const Geometry& geometry,
                                       const std::string& word) {
    if (coordinates == Coordinates::Plain) {
        return word.starts_with('(') ? is_not(word, "a plain cell: this client needs --coordinates doubled")
                                     : parse_move(geometry, word);
    }
    if (word.find_first_of("0123456789") == std::string::npos) return parse_move(geometry, word);
    if (const std::optional<GoPoint> point = parse_point(geometry, word); point && point->y % 2 == 1) {
        const int row = point->y / 2;
        const int across = point->x - 1 - row;
        if (across % 2 == 0 && geometry.contains(across / 2, row))
            return Move::stone(geometry.cell(across / 2, row));
    }
    return is_not(word, "a cell of this board in doubled coordinates");
}

}  // namespace ziggurat::gtp
