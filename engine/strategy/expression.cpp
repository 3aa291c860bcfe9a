#include "engine/strategy/expression.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <climits>
#include <span>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"

namespace ziggurat {
namespace {

constexpr std::string_view kAndSigns[] = {".", "∧", "·", "&"};
constexpr std::string_view kOrSigns[] = {"|", "∨"};
constexpr std::string_view kSpaces[] = {" ", "\t", "\r", "\n", "\xC2\xA0"};

//     choice  = product {"|" product}
//     product = factor {"." factor}
//     factor  = cell | number | "(" choice ")"
//
// Each rule gives an AND. That of a choice has no cell and one part.
class ExpressionParser {
  public:
    ExpressionParser(std::string_view text, Strategy& strategy, const PartFinder& find)
        : rest_(text), strategy_(strategy), find_(find) {}

    absl::StatusOr<And> whole() {
        ASSIGN_OR_RETURN(And node, choice(0));
        if (!rest_.empty()) return expected("'.', '|' or the end");
        return node;
    }

  private:
    absl::StatusOr<And> choice(int depth) {
        if (depth > kMaxDepth) {
            return absl::OutOfRangeError(absl::StrCat("nested too deeply: the limit is ", kMaxDepth));
        }
        ASSIGN_OR_RETURN(And node, product(depth));
        if (!take(kOrSigns)) return node;
        Or part;
        RETURN_IF_ERROR(add_branch(part, node));
        do {
            ASSIGN_OR_RETURN(node, product(depth));
            RETURN_IF_ERROR(add_branch(part, node));
        } while (take(kOrSigns));
        strategy_.parts.push_back(std::move(part));
        return And{.parts = {static_cast<int>(strategy_.parts.size()) - 1}};
    }

    // An OR in brackets hands over its branches. A numbered one cannot, since others may use it.
    absl::Status add_branch(Or& part, const And& node) {
        if (node.cell) {
            part.branches.push_back(node);
        } else if (node.parts.size() == 1 && node.parts[0] >= first_own_part_) {
            std::ranges::move(std::exchange(strategy_.parts[node.parts[0]].branches, {}),
                              std::back_inserter(part.branches));
        } else {
            return absl::InvalidArgumentError("each branch of an OR needs a cell to play");
        }
        if (part.branches.size() <= kMaxWidth) return absl::OkStatus();
        return absl::OutOfRangeError(absl::StrCat("an OR has too many branches: the limit is ", kMaxWidth));
    }

    absl::StatusOr<And> product(int depth) {
        And node;
        do {
            ASSIGN_OR_RETURN(const And next, factor(depth));
            if (node.cell && next.cell) {
                return absl::InvalidArgumentError(absl::StrCat("an AND has one cell, but this has both ",
                                                               name(board(), *node.cell), " and ",
                                                               name(board(), *next.cell)));
            }
            if (next.cell) node.cell = next.cell;
            node.parts.insert(node.parts.end(), next.parts.begin(), next.parts.end());
            if (node.parts.size() > kMaxWidth) {
                return absl::OutOfRangeError(
                    absl::StrCat("an AND has too many parts: the limit is ", kMaxWidth));
            }
        } while (take(kAndSigns));
        return node;
    }

    absl::StatusOr<And> factor(int depth) {
        if (take("(")) {
            ASSIGN_OR_RETURN(And node, choice(depth + 1));
            if (!take(")")) return expected("'.', '|' or ')'");
            return node;
        }
        const auto length = std::ranges::find_if_not(rest_, absl::ascii_isalnum) - rest_.begin();
        const std::string_view word = rest_.substr(0, length);
        if (word.empty()) return expected("a cell or '('");
        rest_.remove_prefix(length);
        if (find_ && absl::ascii_isdigit(word[0])) {
            ASSIGN_OR_RETURN(const int number, parse_integer(word, 1, INT_MAX));
            ASSIGN_OR_RETURN(const int part, find_(number));
            return And{.parts = {part}};
        }
        ASSIGN_OR_RETURN(const Cell cell, parse_cell(board(), word));
        return And{.cell = cell};
    }

    bool take_any(std::span<const std::string_view> signs) {
        const auto found = std::ranges::find_if(signs, [&](auto sign) { return rest_.starts_with(sign); });
        if (found != signs.end()) rest_.remove_prefix(found->size());
        return found != signs.end();
    }
    bool take(std::span<const std::string_view> signs) {
        while (take_any(kSpaces)) continue;
        return take_any(signs);
    }
    bool take(std::string_view sign) { return take(std::span(&sign, 1)); }

    absl::Status expected(const char* what) const {
        return absl::InvalidArgumentError(
            absl::StrCat("expected ", what, " at ", rest_.empty() ? "the end" : excerpt(rest_)));
    }
    const Geometry& board() const { return strategy_.goal.position.geometry(); }

    std::string_view rest_;
    Strategy& strategy_;
    const PartFinder& find_;
    int first_own_part_ = static_cast<int>(strategy_.parts.size());
};

// Gives up once the text is longer than `limit`.
struct ExpressionWriter {
    const Strategy& strategy;
    std::size_t limit = SIZE_MAX;
    std::string text{};

    void write(const And& node, int levels) {
        const char* sign = node.cell ? "." : "";
        if (node.cell) text += name(strategy.goal.position.geometry(), *node.cell);
        for (const int part : node.parts) {
            if (text.size() > limit) return;
            text += std::exchange(sign, ".");
            if (levels == 0) {
                absl::StrAppend(&text, number_of(strategy, part));
                continue;
            }
            text += '(';
            write(strategy.parts[part], levels - 1);
            text += ')';
        }
    }

    void write(const Or& part, int levels) {
        const char* sign = "";
        for (const And& branch : part.branches) {
            text += std::exchange(sign, "|");
            write(branch, levels);
        }
    }
};

}  // namespace

absl::StatusOr<And> parse_expression(std::string_view text, Strategy& strategy, const PartFinder& find) {
    return ExpressionParser(text, strategy, find).whole();
}

int number_of(const Strategy& strategy, int part) {
    const int number = strategy.parts[part].number;
    return number > 0 ? number : part + 1;
}

std::string expression(const Strategy& strategy, const And& node, int levels) {
    ExpressionWriter writer{strategy};
    writer.write(node, levels);
    return writer.text;
}

std::string expression(const Strategy& strategy, const Or& part, int levels) {
    ExpressionWriter writer{strategy};
    writer.write(part, levels);
    return writer.text;
}

ShortExpression short_expression(const Strategy& strategy, const And& node, std::size_t length) {
    std::string best = expression(strategy, node, 1);
    for (int levels = 2;; ++levels) {
        ExpressionWriter writer{strategy, length};
        writer.write(node, levels);
        if (writer.text == best) return {best, true};
        if (writer.text.size() > length) return {best, false};
        best = writer.text;
    }
}

}  // namespace ziggurat
