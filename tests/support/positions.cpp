#include "tests/support/positions.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <fstream>

#include "engine/board/notation.h"

namespace ziggurat {
namespace {

std::vector<std::string> split(std::string_view text, char separator) {
    return absl::StrSplit(std::string(text), separator, absl::SkipEmpty());
}

}  // namespace

Position picture(std::string_view rows) {
    const std::vector<std::string> lines = split(absl::StrReplaceAll(std::string(rows), {{" ", ""}}), '/');
    const Geometry geometry(static_cast<int>(lines.front().size()), static_cast<int>(lines.size()));
    Position position(geometry);
    for (const Cell cell : geometry.cells()) {
        const char symbol = lines[geometry.row(cell)].at(geometry.column(cell));
        if (symbol != '.') position.place(symbol == 'X' ? Color::Black : Color::White, cell);
    }
    return position;
}

Position after_moves(Geometry geometry, std::string_view moves) {
    Position position(geometry);
    Color mover = Color::Black;
    for (const std::string& move : split(moves, ' ')) {
        position.place(mover, parse_cell(geometry, move).value());
        mover = opponent(mover);
    }
    return position;
}

CellSet cells_named(const Geometry& geometry, std::string_view names) {
    return after_moves(geometry, names).occupied();
}

Cell random_cell(const CellSet& cells, Random& random) {
    return std::vector(cells.begin(), cells.end())[random() % cells.size()];
}

Position random_position(Geometry geometry, int empty_cells, Random& random) {
    constexpr int kTries = 20;
    for (int attempt = 1;; ++attempt) {
        Position position(geometry);
        Color color = kColors[random() % 2];
        for (int stones = geometry.cell_count() - empty_cells; stones > 0; --stones) {
            position.place(color, random_cell(position.empty_cells(), random));
            color = opponent(color);
        }
        if (!position.winner() || attempt == kTries) return position;
    }
}

Position position_with_ziggurats(Geometry geometry, int empty_cells, Random& random) {
    Position position(geometry);
    CellSet spared;
    for (int tries = 0; tries < 4; ++tries) {
        // A shape is drawn against the north edge, and then moved to one of its owner's.
        const Color owner = kColors[random() % 2];
        const bool turned = random() % 2 == 0;
        const auto cell_at = [&](int along, int height) {
            const Cell cell =
                owner == Color::Black ? geometry.cell(along, height) : geometry.cell(height, along);
            return turned ? geometry.rotated(cell) : cell;
        };
        const int length = owner == Color::Black ? geometry.columns() : geometry.rows();
        const int start = random() % 2 == 0 ? 0 : static_cast<int>(random() % (length - 3));
        CellSet shape;
        for (int height = 0; height < 3; ++height) {
            for (int along = 0; along < 4 - height; ++along) shape.insert(cell_at(start + along, height));
        }
        if (shape.intersects(position.occupied()) || (spared | shape).size() > empty_cells) continue;
        const Cell top = cell_at(start + static_cast<int>(random() % 2), 2);
        if (random() % 4 != 0 && !spared.contains(top)) position.place(owner, top);
        spared |= shape;
    }
    for (Color color = kColors[random() % 2]; position.empty_cells().size() > empty_cells;
         color = opponent(color)) {
        position.place(color, random_cell(position.empty_cells() - spared, random));
    }
    return position;
}

std::vector<Position> all_positions(Geometry geometry) {
    std::vector<Position> positions{Position(geometry)};
    for (const Cell cell : geometry.cells()) {
        for (std::size_t i = positions.size(); i-- > 0;) {
            for (const Color color : kColors) positions.push_back(positions[i].with(color, cell));
        }
    }
    return positions;
}

Position walled_in(const Position& small, Geometry large, int corner) {
    const Geometry& inner = small.geometry();
    const int left = (corner & 1) != 0 ? large.columns() - inner.columns() : 0;
    const int top = (corner & 2) != 0 ? large.rows() - inner.rows() : 0;
    Position position(large);
    for (const Cell cell : large.cells()) {
        const int column = large.column(cell) - left;
        const int row = large.row(cell) - top;
        if (!inner.contains(column, 0)) {
            position.place(Color::White, cell);
        } else if (!inner.contains(0, row)) {
            position.place(Color::Black, cell);
        } else if (const std::optional<Color> color = small.color_at(inner.cell(column, row))) {
            position.place(*color, cell);
        }
    }
    return position;
}

std::vector<LabelledPosition> read_positions(std::string_view file) {
    std::ifstream in(ZIGGURAT_TEST_DATA "/" + std::string(file));
    std::vector<LabelledPosition> rows;
    for (std::string line; std::getline(in, line);) {
        if (line.starts_with('#')) continue;
        const std::vector<std::string> fields = absl::StrSplit(line, '\t');
        rows.push_back({after_moves(Geometry(std::stoi(fields.at(0))), fields.at(1)),
                        parse_color(fields.at(2)).value(), fields.at(3)});
    }
    return rows;
}

std::ostream& operator<<(std::ostream& out, const Position& position) {
    const Geometry& geometry = position.geometry();
    for (const Cell cell : geometry.cells()) {
        if (index(cell) > 0 && geometry.column(cell) == 0) out << '/';
        const std::optional<Color> color = position.color_at(cell);
        out << (color ? "XO"[static_cast<int>(*color)] : '.');
    }
    return out;
}

std::ostream& operator<<(std::ostream& out, const CellSet& cells) {
    for (const Cell cell : cells) out << '#' << index(cell) << ' ';
    return out;
}

std::ostream& operator<<(std::ostream& out, Color color) { return out << name(color); }

}  // namespace ziggurat
