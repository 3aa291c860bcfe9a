// A damaged game can leave a value or a bracket open, and a parser would then swallow the games after it.
// So the text is first cut at each header, and the pieces are parsed apart.

#include "engine/records/sgf_collection.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <optional>
#include <utility>

#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/records/sgf_meaning.h"
#include "engine/records/sgf_syntax.h"
#include "engine/records/words.h"

namespace ziggurat {
namespace {

// The offset of the first "(;", from `start` on, that is followed by text that passes the test.
std::size_t find_opening(std::string_view text, std::size_t start, bool (*test)(std::string_view)) {
    for (std::size_t at = text.find('(', start); at != std::string_view::npos; at = text.find('(', at + 1)) {
        const std::string_view rest = skip_space(text.substr(at + 1));
        if (rest.starts_with(';') && test(skip_space(rest.substr(1)))) return at;
    }
    return std::string_view::npos;
}

// Tells the start of a game from a smiley.
bool begins_game(std::string_view node) {
    const std::size_t letters = leading_letters(node);
    const std::string_view rest = skip_space(node.substr(letters));
    if (letters > 0 && rest.empty()) return letters <= 2 && absl::ascii_isupper(node[0]);  // Cut short.
    if (letters > 0) return rest.starts_with('[');
    return rest.starts_with(';') || rest.starts_with('(');
}

// Whether a node has a property that only a root may have. Giving up at a bare '[' within a value keeps
// the search linear. Giving up at an escaped ']' in the first value leaves alone SGF quoted in a comment.
bool is_header(std::string_view node) {
    for (bool first = true;; first = false) {
        const std::string name = lower(node.substr(0, leading_letters(node)));
        node = skip_space(node.substr(name.size()));
        if (!node.starts_with('[')) return false;
        std::size_t end = 1;
        while (end < node.size() && node[end] != ']' && node[end] != '[') {
            if (node[end] == '\\' && first) return false;
            end += node[end] == '\\' ? 2 : 1;
        }
        if (end >= node.size() || node[end] == '[') return false;
        if (name == "ff" || name == "gm" || name == "sz") return true;
        node = skip_space(node.substr(end + 1));
    }
}

// The value of a property that decides how the piece is to be parsed, and so cannot wait for the parser.
std::optional<std::string_view> peek(std::string_view piece, const char* name) {
    for (std::size_t at = piece.find('[', 3); at != std::string_view::npos; at = piece.find('[', at + 1)) {
        if (!absl::EqualsIgnoreCase({piece.data() + at - 2, 2}, name)) continue;
        const std::string_view before = trim(piece.substr(0, at - 2));
        const std::size_t end = piece.find_first_of("[]\\", at + 1);
        if ((before.ends_with(']') || before.ends_with(';')) && end != std::string_view::npos &&
            piece[end] == ']') {
            return trim(piece.substr(at + 1, end - at - 1));
        }
    }
    return std::nullopt;
}

bool holds_move(std::string_view text) {
    return text.find(";B[") != std::string_view::npos || text.find(";W[") != std::string_view::npos;
}

absl::Status damaged(int line, const char* cause) { return on_line(line, absl::InvalidArgumentError(cause)); }

// A piece holds several games if the later ones have no header. False once the sink has had enough.
bool read_games(TextCursor cursor, bool known_utf8, const ReadOptions& options, ListReader& lists) {
    const auto sink = [&](absl::StatusOr<Record> record) { return lists.pass_on(std::move(record)); };
    const bool raw_names =
        is_little_golem(peek(cursor.rest(), "SO").value_or("")) && !peek(cursor.rest(), "GM");
    while (true) {
        const int gap_line = cursor.line();
        const std::string_view gap = cursor.advance(find_opening(cursor.rest(), 0, begins_game));
        if (holds_move(gap)) {
            TextCursor stray(gap, gap_line);
            stray.advance(gap.find('['));
            if (!sink(damaged(stray.line(), "there are moves with no opening '(;'"))) return false;
        } else if (!lists.read(gap, gap_line)) {
            return false;
        }
        if (cursor.rest().empty()) return true;

        absl::StatusOr<SgfTree> tree = parse_sgf_tree(cursor, raw_names ? Names::Raw : Names::Escaped);
        if (!tree.ok()) return sink(tree.status());
        if (holds_move(skip_space(cursor.rest()).substr(0, 3))) {
            return sink(damaged(cursor.line(), "a ')' closes the game before its last moves"));
        }
        absl::StatusOr<Record> record = interpret_sgf(*std::move(tree), options);
        if (record.ok()) record->set_known_utf8(known_utf8);
        if (!sink(std::move(record))) return false;
    }
}

// Decoding comes first because in Shift JIS, GBK and Big5 half of a character can look like ']' or '\'.
bool read_piece(std::string_view piece, int line, bool known_utf8, const ReadOptions& options,
                ListReader& lists) {
    const std::string charset(known_utf8 ? "UTF-8" : peek(piece, "CA").value_or(""));
    if (charset.empty() || lower(charset) == "utf-8")
        return read_games({piece, line}, !charset.empty(), options, lists);
    const absl::StatusOr<std::string> text = to_utf8(std::string(piece), charset);
    if (!text.ok()) return lists.pass_on(on_line(line, in_context("CA", text.status())));
    if (!holds_sgf(*text))
        return lists.pass_on(damaged(line, "CA: the text is not in the character set it names"));
    return read_games({*text, line}, true, options, lists);
}

}  // namespace

bool holds_sgf(std::string_view text) { return find_opening(text, 0, begins_game) != std::string_view::npos; }

bool read_sgf_collection(const DecodedText& file, const ReadOptions& options, ListReader& lists) {
    for (TextCursor cursor(file.text, 1); !cursor.rest().empty();) {
        const int line = cursor.line();
        const std::string_view piece = cursor.advance(find_opening(cursor.rest(), 1, is_header));
        if (!read_piece(piece, line, file.marked, options, lists)) return false;
    }
    return true;
}

}  // namespace ziggurat
