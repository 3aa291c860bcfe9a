#include "engine/records/sgf_meaning.h"

#include <absl/strings/match.h>

#include <algorithm>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/replay.h"
#include "engine/records/words.h"

namespace ziggurat {
namespace {

enum class Dialect : std::uint8_t {
    Standard,
    OldHexGui,   // Its swap-pieces is a swap of sides.
    WhiteFirst,  // Little Golem and Morat tag the first player W, and `swap` is a swap of pieces.
    Ziggurat,    // Every word means what it says.
};

bool is_move(const Property& property) { return property.name == "B" || property.name == "W"; }

bool is_setup(const Property& property) {
    return property.name == "AB" || property.name == "AW" || property.name == "AE";
}

// Those that the writer makes afresh.
bool describes_file(const Property& property) {
    const std::string& name = property.name;
    return name == "FF" || name == "GM" || name == "SZ" || name == "CA" || name == "AP";
}

std::string_view value_of(const SgfNode& node, std::string_view name) {
    for (const Property& property : node.properties) {
        if (property.name == name) return trim(property.values.front());
    }
    return {};
}

// Go's way to write a point, which Little Golem uses too: "bc" is b3.
bool is_letter_pair(std::string_view word) { return word.size() == 2 && leading_letters(word) == 2; }

std::string standard_word(std::string_view value) {
    std::string word = lower(trim(value));
    return is_letter_pair(word) ? word[0] + std::to_string(word[1] - 'a' + 1) : word;
}

// Go's records and KataHex's look alike, but for a komi.
absl::Status looks_like_go(const SgfNode& root, const char* sign) {
    const bool komi = value_of(root, "KM").find_first_of("123456789") != std::string_view::npos;
    return absl::InvalidArgumentError(
        absl::StrCat(komi ? "a Go record, not Hex" : "it looks like a Go record", ", by ", sign,
                     ". If KataHex wrote it, give --dialect katahex"));
}

absl::StatusOr<Dialect> dialect_of(const SgfTree& tree, const ReadOptions& options) {
    const std::string game = lower(value_of(tree.front(), "GM"));
    if (game == "1") {
        if (options.katahex) return Dialect::Standard;
        return looks_like_go(tree.front(), "its GM[1]");
    }
    if (!game.empty() && game != "11" && game != "hex") {
        return absl::InvalidArgumentError("a record of another game, not Hex: GM is " + excerpt(game));
    }

    std::string_view opening;  // The first property to touch the board.
    bool letter_pairs = false;
    for (const SgfNode& node : tree) {
        for (const Property& property : node.properties) {
            if (!is_move(property) && !is_setup(property)) continue;
            if (opening.empty()) opening = property.name;
            letter_pairs = letter_pairs || is_letter_pair(trim(property.values.front()));
        }
    }
    const int signs =
        int{game.empty()} + int{letter_pairs} + int{is_little_golem(value_of(tree.front(), "SO"))};
    if (opening == "W" && (signs >= 2 || game == "hex")) return Dialect::WhiteFirst;
    if (game.empty() && letter_pairs && !options.katahex)
        return looks_like_go(tree.front(), "its two-letter cells and no GM[11]");

    const std::string program = lower(value_of(tree.front(), "AP"));
    if (program.starts_with("ziggurat:")) return Dialect::Ziggurat;
    constexpr std::string_view kHexGui = "hexgui:0.";
    const bool old = program.starts_with(kHexGui) && leading_digits(program.substr(kHexGui.size())) == 1;
    return old ? Dialect::OldHexGui : Dialect::Standard;
}

// A cell, or the rectangle between two corners.
absl::StatusOr<CellSet> parse_cells(const Geometry& geometry, std::string_view value) {
    CellSet cells;
    if (trim(value).empty()) return cells;
    const std::size_t colon = value.find(':');
    const std::string_view second = colon == std::string_view::npos ? value : value.substr(colon + 1);
    ASSIGN_OR_RETURN(const Cell a, parse_cell(geometry, standard_word(value.substr(0, colon))));
    ASSIGN_OR_RETURN(const Cell b, parse_cell(geometry, standard_word(second)));
    const auto [left, right] = std::minmax({geometry.column(a), geometry.column(b)});
    const auto [top, bottom] = std::minmax({geometry.row(a), geometry.row(b)});
    for (int row = top; row <= bottom; ++row) {
        for (int column = left; column <= right; ++column) cells.insert(geometry.cell(column, row));
    }
    return cells;
}

absl::Status add_setup(const Geometry& geometry, const Property& property, Setup& setup) {
    CellSet& target = property.name == "AE"
                          ? setup.cleared
                          : setup.stones[property.name == "AB" ? Color::Black : Color::White];
    for (const std::string& value : property.values) {
        ASSIGN_OR_RETURN(const CellSet cells, parse_cells(geometry, value));
        setup.cleared -= cells;
        for (const Color color : kColors) setup.stones[color] -= cells;
        target |= cells;
    }
    return absl::OkStatus();
}

class Interpreter {
  public:
    Interpreter(SgfTree& tree, Dialect dialect, SwapMeaning swap, Geometry geometry)
        : tree_(tree), dialect_(dialect), swap_(swap), record_(geometry), game_(literal_game(geometry)) {}

    absl::StatusOr<Record> run() {
        std::vector<std::size_t> steps_after;  // For each node, the length of the game's history.
        bool main_line = true;
        for (NodeId id = 0; id < tree_.size(); ++id) {
            const SgfNode& source = tree_[id];
            if (id != Record::kRoot) {
                main_line = main_line && source.parent == id - 1;
                while (game_.history().size() > steps_after[source.parent]) game_.undo();
                record_.add(source.parent, {});
            }
            if (const absl::Status status = read_node(id); !status.ok()) {
                return on_line(source.line, main_line ? status : in_context("in a variation", status));
            }
            steps_after.push_back(game_.history().size());
        }

        // SGF writes "B+" for a win, and Little Golem "B".
        const std::string result(record_.root().get("RE"));
        if (result == "B" || result == "W") record_.root().set("RE", result + "+");
        return std::move(record_);
    }

  private:
    absl::Status read_node(NodeId id) {
        Node& node = record_[id];
        const auto at_move = [&](const absl::Status& status) {
            return status.ok() ? status : in_context(absl::StrCat("move ", tree_[id].moves), status);
        };
        for (Property& property : tree_[id].properties) {
            if (is_move(property)) {
                RETURN_IF_ERROR(at_move(read_turn(id, property)));
            } else if (is_setup(property)) {
                RETURN_IF_ERROR(
                    in_context(property.name, add_setup(record_.geometry(), property, node.setup)));
            } else if (property.name == "PL") {
                const absl::StatusOr<Color> color = parse_color(trim(property.values.front()));
                if (!color.ok()) return in_context("PL", color.status());
                node.to_move = real_color(*color);
            } else if (!describes_file(property)) {
                node.properties.push_back(std::move(property));
            }
        }
        if (!node.to_move && !node.turn && node.setup.cells().any()) node.to_move = mover_named_before(id);
        return at_move(play_node(game_, node));
    }

    // A PL holds through later set-ups, until somebody moves.
    std::optional<Color> mover_named_before(NodeId id) const {
        while (id != Record::kRoot) {
            const Node& node = record_[id = tree_[id].parent];
            if (node.to_move || node.turn || node.setup.cells().any()) return node.to_move;
        }
        return std::nullopt;
    }

    absl::Status read_turn(NodeId id, const Property& property) {
        std::optional<Turn>& turn = record_[id].turn;
        if (turn || property.values.size() > 1) return absl::InvalidArgumentError("two moves share one node");
        const std::string word = standard_word(property.values.front());
        const Color color = real_color(property.name == "B" ? Color::Black : Color::White);
        ASSIGN_OR_RETURN(turn, parse_turn(record_.geometry(), color, word.empty() ? "pass" : word));
        if (turn->move == Move::swap_pieces() && swaps_sides(id, color, word))
            turn->move = Move::swap_sides();
        return absl::OkStatus();
    }

    Color real_color(Color tag) const { return dialect_ == Dialect::WhiteFirst ? opponent(tag) : tag; }

    // For "swap-pieces" and "swap", which programs have used for either kind. Who moves next tells which.
    bool swaps_sides(NodeId id, Color swapper, const std::string& word) const {
        if (swap_ != SwapMeaning::Auto) return swap_ == SwapMeaning::Sides;
        if (dialect_ != Dialect::Standard) return dialect_ == Dialect::OldHexGui;
        for (NodeId next = id + 1; next < tree_.size() && tree_[next].parent == next - 1; ++next) {
            for (const Property& property : tree_[next].properties) {
                if (is_setup(property) || property.name == "PL") return word == "swap";
                if (!is_move(property)) continue;
                const std::string reply = standard_word(property.values.front());
                if (reply == "resign" || reply == "forfeit") return word == "swap";
                return (property.name == "W") == (swapper == Color::White);
            }
        }
        return word == "swap";  // As HexGui reads it.
    }

    SgfTree& tree_;
    Dialect dialect_;
    SwapMeaning swap_;
    Record record_;
    Game game_;
};

}  // namespace

bool is_little_golem(std::string_view source) { return absl::StrContains(lower(source), "littlegolem"); }

absl::StatusOr<Record> interpret_sgf(SgfTree tree, const ReadOptions& options) {
    const SgfNode& root = tree.front();
    const absl::StatusOr<Dialect> dialect = dialect_of(tree, options);
    if (!dialect.ok()) return on_line(root.line, dialect.status());
    const std::string_view size = value_of(root, "SZ");
    const absl::StatusOr<Geometry> geometry = size.empty() ? kDefaultRecordBoard : parse_board_size(size);
    if (!geometry.ok()) return on_line(root.line, geometry.status());
    return Interpreter(tree, *dialect, options.swap, *geometry).run();
}

}  // namespace ziggurat
