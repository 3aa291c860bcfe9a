#include "engine/records/words.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"

namespace ziggurat {
namespace {

template <class Test>
std::size_t leading(std::string_view text, Test test) {
    return std::find_if_not(text.begin(), text.end(), test) - text.begin();
}

}  // namespace

absl::StatusOr<Geometry> parse_board_size(std::string_view text) {
    absl::StatusOr<Geometry> geometry = parse_geometry(text);
    if (geometry.ok()) return geometry;
    if (leading_digits(text) == 0 || text.find_first_not_of("0123456789xX:") != std::string_view::npos) {
        return is_not(text, "a board size");
    }
    return absl::OutOfRangeError(
        absl::StrCat("the board size ", excerpt(text), " is beyond the limit: a side is 1 to ", kMaxSide));
}

absl::StatusOr<Turn> parse_turn(const Geometry& geometry, Color color, std::string_view word) {
    if (lower(word) == "forfeit") return Turn{color, Move::resign(), true};
    ASSIGN_OR_RETURN(const Move move, parse_move(geometry, word));
    return Turn{color, move};
}

std::string as_meant(const std::string& word, SwapMeaning meaning) {
    if (meaning == SwapMeaning::Auto || (word != "swap" && word != "swap-pieces")) return word;
    return meaning == SwapMeaning::Sides ? "swap-sides" : "swap-pieces";
}

absl::Status on_line(int line, const absl::Status& status) {
    return status.ok() ? status : in_context(absl::StrCat("line ", line), status);
}

std::size_t leading_digits(std::string_view text) { return leading(text, absl::ascii_isdigit); }

std::size_t leading_letters(std::string_view text) { return leading(text, absl::ascii_isalpha); }

std::string_view skip_space(std::string_view text) { return text.substr(leading(text, absl::ascii_isspace)); }

std::string_view trim(std::string_view text) {
    constexpr std::string_view kNoBreakSpace = "\u00a0";
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        while (!text.empty() && absl::ascii_isspace(text.back())) text.remove_suffix(1);
        text = skip_space(text);
        if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
        if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    }
    return text;
}

std::string_view unquoted(std::string_view text) {
    text = trim(text);
    const bool quoted =
        text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
    return quoted ? trim(text.substr(1, text.size() - 2)) : text;
}

}  // namespace ziggurat
