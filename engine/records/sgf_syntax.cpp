#include "engine/records/sgf_syntax.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/records/limits.h"
#include "engine/records/words.h"

namespace ziggurat {
namespace {

// Old SGF pads names with small letters, as in AddBlack. A short name may be in any case.
std::string property_name(std::string_view word) {
    std::string name(word);
    if (name.size() > 2 && std::any_of(name.begin(), name.end(), absl::ascii_isupper)) {
        std::erase_if(name, absl::ascii_islower);
    }
    absl::AsciiStrToUpper(&name);
    return name;
}

std::size_t escaped_value_length(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == ']') return i;
        if (text[i] == '\\') ++i;
    }
    return std::string_view::npos;
}

std::string unescaped(std::string_view raw) {
    std::string value;
    value.reserve(raw.size());
    for (std::size_t i = 0; i < raw.size(); ++i) {
        if (raw[i] == '\\' && raw[++i] == '\n') continue;  // A soft line break.
        value += raw[i];
    }
    return value;
}

// A raw name runs to the first ']' after which the record can go on.
std::size_t raw_name_length(std::string_view text) {
    for (std::size_t end = text.find(']'); end != std::string_view::npos; end = text.find(']', end + 1)) {
        const std::string_view after = skip_space(text.substr(end + 1));
        const std::string next = lower(after.substr(0, 3));
        const bool property = next.size() == 3 && absl::ascii_isupper(after[0]) &&
                              absl::ascii_isupper(after[1]) && after[2] == '[';
        if (property || next == "pw[" || next == "sz[" || next == ";w[") return end;
        if (after.starts_with(')') && skip_space(after.substr(1)).empty()) return end;
    }
    return std::string_view::npos;
}

absl::Status too_many(const char* what, std::size_t limit) {
    return absl::OutOfRangeError(absl::StrCat("too many ", what, ": the limit is ", limit));
}

class Parser {
  public:
    Parser(TextCursor& cursor, Names names) : cursor_(cursor), names_(names) {}

    absl::StatusOr<SgfTree> parse() {
        std::vector<NodeId> forks;  // The node that each open bracket branches from.
        char previous = ' ';
        do {
            if (!more()) return cut_short("after", ", with no closing ')'");
            const char next = cursor_.rest().front();
            if (next == ';' && previous != ')') {
                RETURN_IF_ERROR(read_node());
            } else if (next == '(' && previous != '(') {
                cursor_.advance(1);
                forks.push_back(current_);
            } else if (next == ')' && previous != '(') {
                cursor_.advance(1);
                current_ = forks.back();
                forks.pop_back();
            } else {
                return unexpected();
            }
            previous = next;
        } while (!forks.empty());
        return std::move(tree_);
    }

  private:
    // Moves to the next word, if there is one.
    bool more() {
        const std::size_t left = skip_space(cursor_.rest()).size();
        if (left > 0) cursor_.advance(cursor_.rest().size() - left);
        return left > 0;
    }

    absl::Status read_node() {
        cursor_.advance(1);
        SgfNode node{.parent = current_, .line = cursor_.line()};
        if (!tree_.empty()) {
            node.moves = tree_[current_].moves;
            node.depth = tree_[current_].depth + 1;
        }
        if (node.depth > kMaxRecordDepth) return too_many("nodes nested in one line", kMaxRecordDepth);
        if (tree_.size() == kMaxRecordNodes) return too_many("nodes", kMaxRecordNodes);
        current_ = tree_.size();
        tree_.push_back(std::move(node));
        while (more() && absl::ascii_isalpha(cursor_.rest().front())) RETURN_IF_ERROR(read_property());
        return absl::OkStatus();
    }

    absl::Status read_property() {
        SgfNode& node = tree_[current_];
        const std::string_view word = cursor_.rest().substr(0, leading_letters(cursor_.rest()));
        const std::string_view after = skip_space(cursor_.rest().substr(word.size()));
        if (!after.empty() && after.front() != '[') return unexpected();
        cursor_.advance(word.size());

        Property property{property_name(word), {}};
        const bool is_move = property.name == "B" || property.name == "W";
        const bool raw = names_ == Names::Raw && (property.name == "PB" || property.name == "PW");
        if (is_move) ++node.moves;
        const auto unfinished = [&] {
            return cut_short(is_move ? "inside" : "inside " + excerpt(property.name) + " of", "");
        };
        if (after.empty()) return unfinished();
        while (more() && cursor_.rest().front() == '[') {
            if (++values_ > kMaxRecordValues) return too_many("property values", kMaxRecordValues);
            const std::string_view text = cursor_.rest().substr(1);
            const std::size_t length = raw ? raw_name_length(text) : escaped_value_length(text);
            if (length == std::string_view::npos) return unfinished();
            const std::string_view value = text.substr(0, length);
            property.values.push_back(raw ? std::string(value) : unescaped(value));
            cursor_.advance(length + 2);
        }
        node.properties.push_back(std::move(property));
        return absl::OkStatus();
    }

    std::string place() const {
        const int moves = tree_.empty() ? 0 : tree_[current_].moves;
        return moves == 0 ? "the header" : absl::StrCat("move ", moves);
    }

    absl::Status cut_short(const std::string& where, const char* remark) const {
        return absl::InvalidArgumentError(absl::StrCat("the record ends ", where, " ", place(), remark));
    }

    absl::Status unexpected() const {
        const std::string_view rest = cursor_.rest();
        return absl::InvalidArgumentError(
            absl::StrCat("unexpected ", excerpt(rest.substr(0, rest.find('\n'))), " near ", place()));
    }

    TextCursor& cursor_;
    Names names_;
    SgfTree tree_;
    NodeId current_ = Record::kRoot;
    std::size_t values_ = 0;
};

}  // namespace

std::string_view TextCursor::advance(std::size_t bytes) {
    const std::string_view passed = rest_.substr(0, bytes);
    line_ += static_cast<int>(std::count(passed.begin(), passed.end(), '\n'));
    rest_.remove_prefix(passed.size());
    return passed;
}

absl::StatusOr<SgfTree> parse_sgf_tree(TextCursor& cursor, Names names) {
    assert(cursor.rest().starts_with('('));
    absl::StatusOr<SgfTree> tree = Parser(cursor, names).parse();
    if (!tree.ok()) return on_line(cursor.line(), tree.status());
    return tree;
}

}  // namespace ziggurat
