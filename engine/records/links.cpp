#include "engine/records/links.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/plain_line.h"
#include "engine/records/words.h"

namespace ziggurat {
namespace {

// HexWorld's spelling of the moves that are not cells. Letter case matters here.
struct Code {
    std::string_view code;
    std::string_view word;
    std::optional<Color> player{};
};
constexpr Code kCodes[] = {
    {":s", "swap-pieces"},
    {":S", "swap-sides"},
    {":p", "pass"},
    {":rb", "resign", Color::Black},
    {":rw", "resign", Color::White},
    {":fb", "forfeit", Color::Black},
    {":fw", "forfeit", Color::White},
};

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '%' && i + 2 < text.size() && absl::ascii_isxdigit(text[i + 1]) &&
            absl::ascii_isxdigit(text[i + 2])) {
            decoded += absl::HexStringToBytes({text.data() + i + 1, 2});
            i += 2;
        } else {
            decoded += text[i];
        }
    }
    return decoded;
}

// What prose, HTML, Markdown and outer links put after a link.
bool ends_link(char c) {
    return !absl::ascii_isgraph(c) ||
           std::string_view("\"'`<>()[]{}|*&;\\").find(c) != std::string_view::npos;
}

std::string_view take(std::string_view& text, std::size_t length) {
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(taken.size());
    return taken;
}

// The text up to the next comma, which is passed too.
std::string_view take_field(std::string_view& text) {
    const std::string_view field = take(text, text.find(','));
    take(text, 1);
    return field;
}

// What is not a cell is taken whole, so that the error shows it.
std::string_view take_cell(std::string_view& text) {
    const std::size_t letters = leading_letters(text);
    const std::size_t digits = leading_digits(text.substr(letters));
    return take(text, letters > 0 && digits > 0 ? letters + digits : std::string_view::npos);
}

// Such as 11, 7x5n or 13r9c1. The letters after the size only change how the board is drawn.
absl::StatusOr<Geometry> parse_hexworld_board(std::string_view field) {
    const std::string text = lower(field);
    std::string_view rest = text;
    const std::string_view size = take(rest, rest.find_first_not_of("0123456789x"));
    if (rest.find_first_not_of("rmnc0123456789") != std::string_view::npos)
        return is_not(field, "a board size with options");
    return size.empty() ? kDefaultRecordBoard : parse_board_size(size);
}

const Code* code_at(std::string_view moves) {
    const Code* code =
        std::ranges::find_if(kCodes, [&](const Code& each) { return moves.starts_with(each.code); });
    return code == std::end(kCodes) ? nullptr : code;
}

bool is_run_of_moves(std::string_view moves) {
    while (!moves.empty()) {
        const std::size_t digits = leading_letters(moves) == 1 ? leading_digits(moves.substr(1)) : 0;
        const Code* code = code_at(moves);
        if (code == nullptr && digits == 0) return false;
        take(moves, code != nullptr ? code->code.size() : 1 + digits);
    }
    return true;
}

// A field of a link runs to a comma or to the next link, less the punctuation of a sentence.
std::string_view field_at(std::string_view text, std::size_t start) {
    std::size_t end = start;
    while (end < text.size() && !ends_link(text[end]) && text[end] != ',' && text[end] != '#' &&
           text.substr(end, 4) != "http") {
        ++end;
    }
    const std::string_view field = text.substr(start, end - start);
    return field.substr(0, field.find_last_not_of(".:!?") + 1);
}

// BOARD[,MOVES[,LATER MOVES]] at the start of a text.
class Fragment {
  public:
    explicit Fragment(std::string_view text) : board_(field_at(text, 0)), length_(board_.size()) {
        if (!text.substr(length_).starts_with(',')) return;
        moves_ = field_at(text, ++length_);
        length_ += moves_.size();
        has_moves_ = !moves_.empty() || trim(text.substr(length_, 2)).empty() || text[length_] == ',';
        if (!text.substr(length_).starts_with(',')) return;
        // Anything else there is the next column of a table.
        if (const std::string_view later = field_at(text, length_ + 1);
            !later.empty() && is_run_of_moves(later))
            length_ += 1 + later.size();
    }

    std::size_t length() const { return length_; }
    // Whether a '#' before it is a link's, not a comment's.
    bool is_game(bool after_address) const {
        const bool drawn = board_.find('c') < board_.size() - 1;  // As in 7c1, but not 5m.
        return has_board() && (!moves_.empty() || drawn || (after_address && (has_moves_ || has_options())));
    }
    // Whether it is a link even with no '#'. The rest read the same as move lists.
    bool stands_alone() const {
        return has_board() && has_moves_ && (has_options() || moves_.find(':') != std::string_view::npos);
    }

  private:
    bool has_board() const {
        return leading_digits(board_) > 0 &&
               board_.find_first_not_of("0123456789xrmnc") == std::string_view::npos;
    }
    bool has_options() const { return board_.find_first_of("rmnc") != std::string_view::npos; }

    std::string_view board_;
    std::string_view moves_;
    bool has_moves_ = false;
    std::size_t length_;
};

// On these, whatever follows the '#' is meant as a game.
bool is_board_site(std::string_view address) {
    const std::string text = lower(address);
    return absl::StrContains(text, "hexworld.org/board") || absl::StrContains(text, "trmph.com/hex/");
}

// What a spreadsheet leaves in a cell that it could not work out. Taken for a comment, it would hide the row.
bool is_spreadsheet_error(std::string_view text) {
    return std::ranges::any_of(std::array{"#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"},
                               [&](const char* error) { return text.starts_with(error); });
}

// A word may begin with columns of a table, which are no part of its address.
std::size_t address_start(std::string_view word) {
    const std::size_t slash = word.find('/');
    return slash == std::string_view::npos ? word.size() : word.rfind(',', slash) + 1;
}

}  // namespace

LinkedLine split_links(std::string_view line) {
    const std::string decoded = percent_decoded(line);
    const std::string_view text = decoded;
    const std::size_t last_quote = text.rfind('"');
    LinkedLine parts;
    std::size_t copied = 0;  // The text before this is in `parts`.
    std::size_t word = 0;    // Where the current word began.
    bool quoted = false;
    std::size_t comment = std::string_view::npos;
    const auto take_link = [&](std::size_t start, std::size_t fragment, std::size_t length) {
        parts.rest.append(text.substr(copied, start - copied)) += ' ';
        parts.after_link = parts.rest.size();
        parts.fragments.emplace_back(text.substr(fragment, length));
        word = copied = fragment + length;
        comment = std::string_view::npos;  // So an earlier '#' within a word was markup.
    };
    for (std::size_t at = 0; at < text.size(); at = std::max(at + 1, copied)) {
        if (ends_link(text[at])) {
            word = at + 1;
            quoted = quoted != (text[at] == '"');
        } else if (text[at] == '#' && !is_spreadsheet_error(text.substr(at))) {
            const std::string_view before = text.substr(word, at - word);
            const std::size_t address = word + address_start(before);
            if (const Fragment fragment(text.substr(at + 1));
                fragment.is_game(address < at) || is_board_site(before)) {
                take_link(address, at + 1, fragment.length());
                continue;
            }
            if (quoted && at < last_quote) {
                word = at + 1;
                continue;
            }
            if (address == at) comment = std::min(comment, at);
            if (at == 0 || absl::ascii_isspace(text[at - 1])) break;
            word = at + 1;
        } else if (at == word && absl::ascii_isdigit(text[at])) {
            if (const Fragment bare(text.substr(at)); bare.stands_alone()) take_link(at, at, bare.length());
        }
    }
    parts.rest.append(text.substr(0, comment).substr(copied));
    parts.other_address = absl::StrContains(parts.rest, "://");
    return parts;
}

absl::StatusOr<Record> parse_link(std::string_view fragment, const ReadOptions& options) {
    ASSIGN_OR_RETURN(const Geometry geometry, parse_hexworld_board(take_field(fragment)));
    PlainLineBuilder builder(geometry);
    std::string_view moves = take_field(fragment);
    std::string first_cell;
    for (int number = 1; !moves.empty(); ++number) {
        if (const Code* code = code_at(moves)) {
            moves.remove_prefix(code->code.size());
            RETURN_IF_ERROR(builder.play(code->word, code->player));
            continue;
        }
        const std::string cell = lower(take_cell(moves));
        if (number == 1) first_cell = cell;
        const bool swaps = number == 2 && cell == first_cell;  // As trmph has it.
        if (swaps && options.swap == SwapMeaning::Auto) {
            return absl::InvalidArgumentError(
                "move 2 repeats move 1, which may stand for either kind of swap: give --swap-meaning");
        }
        RETURN_IF_ERROR(builder.play(swaps ? as_meant("swap", options.swap) : cell));
    }
    // The link shows the position before these. As moves, they would be the main line.
    if (!fragment.empty()) builder.last().set("C", "The link goes on: " + std::string(fragment));
    return std::move(builder).finish();
}

absl::Status no_game_in_address() {
    return absl::InvalidArgumentError(
        "this link holds no game after a '#', and nothing is fetched: download its SGF file");
}

absl::StatusOr<std::string> to_hexworld(const Record& record) {
    ASSIGN_OR_RETURN(const std::vector<Turn> turns, plain_line(record));
    std::string link = "https://hexworld.org/board/#" + size_name(record.geometry()) + "c1,";
    for (const Turn& turn : turns) {
        const std::string word = name(record.geometry(), turn);
        const Code* code = std::find_if(std::begin(kCodes), std::end(kCodes), [&](const Code& each) {
            return each.word == word && each.player.value_or(turn.color) == turn.color;
        });
        link += code == std::end(kCodes) ? word : code->code;
    }
    return link;
}

std::string to_hexworld(const Position& position, Color mover) {
    Record record(position.geometry());
    ByColor<CellSet> left{{position.stones(Color::Black), position.stones(Color::White)}};
    for (Color color = Color::Black; left[color].any() || left[opponent(color)].any() || color != mover;
         color = opponent(color)) {
        const Move move = left[color].any() ? Move::stone(left[color].front()) : Move::pass();
        if (left[color].any()) left[color].erase(move.cell());
        record.add(record.size() - 1, {.turn = Turn{color, move}});
    }
    return *to_hexworld(record);
}

}  // namespace ziggurat
