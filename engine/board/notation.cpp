#include "engine/board/notation.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include <absl/strings/str_split.h>
#include "engine/base/text.h"
#include "engine/base/try.h"

namespace ziggurat {

std::string_view name(Color color) { return color == Color::Black ? "black" : "white"; }

std::string title(Color color) { return color == Color::Black ? "Black" : "White"; }

std::string_view name(Edge edge) {
    constexpr std::array<std::string_view, 4> kNames{"north", "south", "west", "east"};
    return kNames[static_cast<std::size_t>(edge)];
}

std::string name(const Geometry& geometry, Cell cell) {
    return static_cast<char>('a' + geometry.column(cell)) + std::to_string(geometry.row(cell) + 1);
}

std::string name(const Geometry& geometry, const Endpoint& endpoint) {
    if (const Cell* cell = std::get_if<Cell>(&endpoint)) return name(geometry, *cell);
    return std::string(name(std::get<Edge>(endpoint)));
}

std::string name(const Geometry& geometry, const CellSet& cells) {
    std::string text;
    for (const Cell cell : cells) absl::StrAppend(&text, text.empty() ? "" : " ", name(geometry, cell));
    return text;
}

std::string name(const Geometry& geometry, std::span<const Cell> line) {
    return absl::StrJoin(line, " ", [&](std::string* text, Cell cell) { *text += name(geometry, cell); });
}

std::string size_name(const Geometry& geometry) {
    return geometry.square() ? absl::StrCat(geometry.rows())
                             : absl::StrCat(geometry.columns(), "x", geometry.rows());
}

absl::StatusOr<Color> parse_color(std::string_view text) {
    const std::string word = lower(text);
    if (word == "b" || word == "black") return Color::Black;
    if (word == "w" || word == "white") return Color::White;
    return is_not(text, "a colour: use black or white");
}

absl::StatusOr<Cell> parse_cell(const Geometry& geometry, std::string_view text) {
    const std::string word = lower(text);
    if (word.size() < 2 || !absl::ascii_islower(word[0]) ||
        !std::all_of(word.begin() + 1, word.end(), absl::ascii_isdigit)) {
        return is_not(text, "a cell");
    }
    int row = 0;
    if (!absl::SimpleAtoi(word.substr(1), &row) || !geometry.contains(word[0] - 'a', row - 1)) {
        return absl::OutOfRangeError(absl::StrCat(excerpt(word), " is off the board"));
    }
    return geometry.cell(word[0] - 'a', row - 1);
}

absl::StatusOr<Endpoint> parse_endpoint(const Geometry& geometry, std::string_view text) {
    for (const Edge edge : {Edge::North, Edge::South, Edge::West, Edge::East}) {
        if (lower(text) == name(edge)) return Endpoint(edge);
    }
    if (text.find_first_of("0123456789") == std::string_view::npos) {
        return is_not(text, "a cell or an edge: north, south, west or east");
    }
    ASSIGN_OR_RETURN(const Cell cell, parse_cell(geometry, text));
    return Endpoint(cell);
}

absl::StatusOr<Geometry> parse_geometry(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX:");
    const std::string_view height = cross == std::string_view::npos ? text : text.substr(cross + 1);
    ASSIGN_OR_RETURN(const int columns, parse_integer(text.substr(0, cross), 1, kMaxSide));
    ASSIGN_OR_RETURN(const int rows, parse_integer(height, 1, kMaxSide));
    return Geometry(columns, rows);
}

absl::StatusOr<std::vector<Geometry>> parse_sizes(const std::string& text) {
    std::vector<Geometry> sizes;
    for (const auto item : absl::StrSplit(text, ',')) {
        const std::string word(absl::StripAsciiWhitespace(item));
        const std::size_t dash = word.find('-', 1);
        if (dash == std::string::npos) {
            ASSIGN_OR_RETURN(const Geometry geometry, parse_geometry(word));
            sizes.push_back(geometry);
            continue;
        }
        ASSIGN_OR_RETURN(const int least, parse_integer(word.substr(0, dash), 1, kMaxSide));
        ASSIGN_OR_RETURN(const int most, parse_integer(word.substr(dash + 1), least, kMaxSide));
        for (int side = least; side <= most; ++side) sizes.emplace_back(side);
    }
    return sizes;
}

}  // namespace ziggurat
