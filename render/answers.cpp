#include "render/answers.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <map>
#include <set>

#include "engine/board/notation.h"

namespace ziggurat {
namespace {

std::string column_letters(const Geometry& geometry, int indent) {
    std::string text(indent, ' ');
    for (int column = 0; column < geometry.columns(); ++column)
        absl::StrAppendFormat(&text, "  %c", 'a' + column);
    return text;
}

std::vector<std::string> after_swap(bool swap, std::vector<std::string> names) {
    if (swap) names.insert(names.begin(), "swap");
    return names;
}

const char* rule_word(Rule rule) {
    switch (rule) {
        case Rule::Base:
            return "base";
        case Rule::And:
            return "and";
        case Rule::Or:
            return "or";
        case Rule::Template:
            return "template";
        case Rule::Ladder:
            return "ladder";
    }
    return "unknown";
}

}  // namespace

std::string diagram(const Position& position) {
    const Geometry& geometry = position.geometry();
    std::string text = column_letters(geometry, 0) + "\n";
    for (int row = 0; row < geometry.rows(); ++row) {
        std::vector<const char*> cells;
        for (int column = 0; column < geometry.columns(); ++column) {
            const std::optional<Color> stone = position.color_at(geometry.cell(column, row));
            cells.push_back(!stone ? "." : stone == Color::Black ? "B" : "W");
        }
        absl::StrAppendFormat(&text, "%*d\\%s\\%d\n", row + 2, row + 1, absl::StrJoin(cells, "  "), row + 1);
    }
    return text + column_letters(geometry, geometry.rows() + 1);
}

std::string stone_letters(const Position& position) {
    std::string text(position.geometry().cell_count(), '.');
    for (const Cell cell : position.occupied()) text[index(cell)] = *initial(*position.color_at(cell));
    return text;
}

std::string inferior_marks(const Geometry& geometry, const FillIn& fill_in,
                           std::span<const InferiorMove> inferior, const CellSet& losing) {
    std::map<Cell, std::string> marks;  // emplace() keeps the mark that a cell already has.
    for (const Color color : kColors) {
        // HexGui throws on a fill-in code that lacks the reason.
        const std::string initial(name(color).substr(0, 1));
        for (const Cell cell : fill_in.dead[color]) marks.emplace(cell, "fd" + initial);
        for (const Cell cell : fill_in.captured[color]) marks.emplace(cell, "fc" + initial);
        for (const Cell cell : fill_in.inferior[color]) marks.emplace(cell, "fp" + initial);
    }
    const auto mark_inferior = [&](InferiorMove::Reason reason, const char* code) {
        std::map<Cell, std::vector<std::string>> arrows;
        for (const InferiorMove& move : inferior) {
            if (move.reason == reason) arrows[move.cell].push_back(name(geometry, move.because));
        }
        for (const auto& [cell, targets] : arrows) {
            marks.emplace(cell, absl::StrCat(code, "[", absl::StrJoin(targets, "-"), "]"));
        }
    };
    mark_inferior(InferiorMove::Reason::Vulnerable, "iv");
    mark_inferior(InferiorMove::Reason::Reversible, "ir");
    mark_inferior(InferiorMove::Reason::Dominated, "id");
    for (const Cell cell : losing) marks.emplace(cell, "x");

    return absl::StrJoin(marks, " ", [&](std::string* text, const auto& mark) {
        absl::StrAppend(text, name(geometry, mark.first), " ", mark.second);
    });
}

std::string connection_record(const Geometry& geometry, Color color, const Connection& connection) {
    std::string text = absl::StrCat(
        std::string(name(color)), " ", name(geometry, connection.from), " ", name(geometry, connection.to),
        connection.kind == ConnectionKind::Full ? " full " : " semi ", rule_word(connection.rule), " [");
    for (const Cell cell : connection.carrier) absl::StrAppend(&text, " ", name(geometry, cell));
    text += " ] [ ]";
    if (connection.key) absl::StrAppend(&text, " ", name(geometry, *connection.key));
    return text;
}

std::string group_text(const Geometry& geometry, const Group& group) {
    std::vector<std::string> words;
    for (const Edge edge : std::set(group.edges.begin(), group.edges.end())) words.emplace_back(name(edge));
    for (const Cell stone : group.stones) words.push_back(name(geometry, stone));
    return absl::StrJoin(words, " ");
}

const char* proved_result(Color mover, std::optional<Color> winner) {
    return !winner ? "unknown" : winner == mover ? "win" : "loss";
}

std::string move_name(const Geometry& geometry, const RankedMove& move) {
    return move.swap ? "swap" : name(geometry, move.cell);
}

std::vector<std::string> line_names(const Geometry& geometry, const RankedMove& move) {
    return after_swap(move.swap, cell_names(geometry, move.line));
}

std::vector<std::string> main_line_names(const Geometry& geometry, const Proof& proof) {
    return after_swap(proof.swap_wins, cell_names(geometry, proof.main_line));
}

std::vector<std::string> winning_names(const Geometry& geometry, const Proof& proof) {
    return after_swap(proof.swap_wins, cell_names(geometry, proof.moves->winning));
}

std::string marked_diagram(const Position& position, const std::function<char(Cell)>& mark) {
    std::string board = diagram(position);
    std::size_t dot = 0;
    for (const Cell cell : position.empty_cells()) {
        dot = board.find('.', dot);
        board[dot] = mark(cell);
    }
    return board;
}

char opening_mark(const Opening& opening) {
    return (opening.swap ? "W+w" : "L-l")[static_cast<std::size_t>(opening.source)];
}

const char* connection_word(Color linker, const LinkAnswer& answer) {
    if (answer.holds[opponent(linker)].value_or(false)) return "full";
    if (!answer.holds[linker]) return "unknown";
    return *answer.holds[linker] ? "semi" : "none";
}

std::string ranking_lines(const Geometry& geometry, Color mover, const Ranking& ranking) {
    return absl::StrJoin(ranking.moves, "\n", [&](std::string* text, const RankedMove& move) {
        absl::StrAppendFormat(text, "move %s chance %.3f result %s nodes %d line %s",
                              move_name(geometry, move), move.win_chance, proved_result(mover, move.winner),
                              move.nodes, absl::StrJoin(line_names(geometry, move), " "));
    });
}

}  // namespace ziggurat
