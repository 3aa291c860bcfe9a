#include "engine/records/list_line.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/records/limits.h"
#include "engine/records/words.h"

namespace ziggurat {
namespace {

// Quotes and brackets let a list be pasted from JSON or CSV.
constexpr std::string_view kSeparators = " \t\n\r\f\v,;|\"'[]";

// What web pages and word processors put for plain characters, and the marks that joining files leaves.
std::string in_plain_letters(std::string_view line) {
    return absl::StrReplaceAll(
        lower(line),
        {{"\u00a0", " "}, {"\ufeff", " "}, {"\u200b", " "}, {"×", "x"}, {"–", "-"}, {"“", " "}, {"”", " "}});
}

std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(kSeparators));
    text.remove_prefix(word.size());
    return word;
}

bool is_numeral(std::string_view word) { return !word.empty() && leading_digits(word) == word.size(); }

bool is_size(std::string_view word) {
    const std::size_t cross = word.find_first_of("x:");
    return is_numeral(word.substr(0, cross)) &&
           (cross == std::string_view::npos || is_numeral(word.substr(cross + 1)));
}

int number_in(std::string_view digits) { return parse_integer(digits, 0, 1'000'000).value_or(0); }

// Zero if the text does not begin with a move.
std::size_t move_length(std::string_view text) {
    const std::size_t digits = leading_digits(text.substr(1));
    if (digits > 0 && leading_letters(text.substr(0, 1)) == 1) return 1 + digits;
    for (const std::string_view word : {"swap-pieces", "swap-sides", "swap", "pass", "resign", "forfeit"}) {
        if (text.starts_with(word)) return word.size();
    }
    return 0;
}

void add_move(std::string_view word, std::vector<ListedMove>& moves) {
    if (moves.empty() || !moves.back().word.empty()) moves.emplace_back();
    moves.back().word = word;
}

// Spaces are optional, so one word may hold many moves with their numbers and marks. False for a stray.
bool add_word(std::string_view word, std::vector<ListedMove>& moves) {
    const std::size_t before = moves.size();
    for (std::string_view rest = word; !rest.empty() && moves.size() <= kMaxRecordDepth;) {
        const std::size_t digits = leading_digits(rest);
        std::size_t length = move_length(rest);
        if (length > 0) {
            add_move(rest.substr(0, length), moves);
        } else if (digits > 0 && digits < rest.size() && std::strchr(".):", rest[digits]) != nullptr &&
                   leading_digits(rest.substr(digits + 1)) == 0) {
            moves.push_back({.number = number_in(rest.substr(0, digits))});
            length = digits + 1;
        } else if (rest[0] == '.' || (!moves.empty() && (rest[0] == '!' || rest[0] == '?') && rest != word)) {
            length = 1;
        } else {
            moves.resize(before);
            return false;
        }
        rest.remove_prefix(length);
    }
    return true;
}

// Removes "size 7", "boardsize: 7" or "7" from the start of the text.
void take_size(std::string_view& text, ListLine& line) {
    std::string_view rest = text.substr(std::min(text.find_first_not_of(kSeparators), text.size()));
    bool labelled = false;
    for (const std::string_view label : {"board size", "boardsize", "size"}) {
        if (!rest.starts_with(label)) continue;
        labelled = true;
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t:=", label.size()), rest.size()));
        break;
    }
    std::string_view word = take_word(rest);
    if (word.ends_with(':')) word.remove_suffix(1);
    if (!is_size(word)) return;
    line.size = word;
    line.labelled = labelled;
    text = rest;
}

// Looks at each run of letters and digits, so that no punctuation hides a cell or a size.
void note_cells_and_sizes(std::string_view text, ListLine& line) {
    const auto side = [](std::string_view word) {
        const int number = number_in(word.substr(0, leading_digits(word)));
        return number >= 1 && number <= kMaxSide;
    };
    const auto joins_numbers = [&](std::size_t at) {  // As in a date or a time.
        return at > 0 && at < text.size() - 1 && std::strchr("-/.:", text[at]) != nullptr &&
               absl::ascii_isdigit(text[at - 1]) && absl::ascii_isdigit(text[at + 1]);
    };
    std::string_view previous;
    for (std::size_t start = 0, end = 0; start < text.size() && line.cell.empty(); start = end + 1) {
        end = std::find_if_not(text.begin() + start, text.end(), absl::ascii_isalnum) - text.begin();
        const std::string_view run = text.substr(start, end - start);
        if (run.empty()) continue;
        const std::string_view lettered = run.substr(leading_digits(run));
        if (!lettered.empty() && lettered[0] < 'a' + kMaxSide && side(lettered.substr(1))) line.cell = run;
        const bool counter =
            previous == "game" || previous == "round" || joins_numbers(start - 1) || joins_numbers(end);
        if (line.possible_size.empty() && is_size(run) && side(run) && !(counter && is_numeral(run)))
            line.possible_size = run;
        previous = run;
    }
}

}  // namespace

bool ListLine::prose() const {
    constexpr std::size_t kYearDigits = 4;
    const bool opens_list =
        (!size.empty() && leading_digits(size) != kYearDigits) || (!moves.empty() && moves[0].number);
    return !stray.empty() && cell.empty() && !opens_list;
}

bool ListLine::may_count() const {
    return !labelled && is_numeral(size) && (moves.empty() || !moves[0].number);
}

void ListLine::take_size_as_number() {
    if (moves.empty()) moves.emplace_back();
    moves[0].number = number_in(std::exchange(size, ""));
    bare_numbers = true;
}

ListLine split_list_line(std::string_view line) {
    const std::string text = in_plain_letters(line);
    ListLine parts;
    note_cells_and_sizes(text, parts);
    std::string_view rest = text;
    take_size(rest, parts);
    for (std::string_view word = take_word(rest), next; !word.empty(); word = next) {
        next = take_word(rest);
        if ((word == "1-0" || word == "0-1") && next.empty()) {
            parts.winner = word == "1-0" ? Color::Black : Color::White;
        } else if (is_numeral(word) && !next.empty() && move_length(next) > 0 && parts.stray.empty()) {
            if (parts.moves.size() <= kMaxRecordDepth) parts.moves.push_back({.number = number_in(word)});
            parts.bare_numbers = true;
        } else if (!add_word(word, parts.moves) && parts.stray.empty()) {
            parts.stray = word;
        }
    }
    if (parts.size == "1" && parts.may_count() && std::ranges::count(parts.moves, 2, &ListedMove::number) > 0)
        parts.take_size_as_number();
    return parts;
}

absl::Status MoveNumbers::add(const ListedMove& move) {
    if (move.number) {
        const bool first = !written_ && moves_since_ == 0;
        const int due = first ? latest_ : latest_ + 1;
        if (*move.number != due) {
            return absl::InvalidArgumentError(
                *move.number > due
                    ? absl::StrCat("move number ", due, " is missing before ", *move.number)
                    : absl::StrCat("move number ", *move.number, " stands where ", due, " is due"));
        }
        if (moves_per_number_ == 0) moves_per_number_ = std::min(moves_since_, 2);
        if (!first && (moves_since_ == 0 || moves_since_ != moves_per_number_)) {
            return absl::InvalidArgumentError(absl::StrCat("move number ", latest_, " has ", moves_since_,
                                                           " moves: give each number one move, or each two"));
        }
        latest_ = due;
        written_ = true;
        moves_since_ = 0;
    }
    if (!move.word.empty()) ++moves_since_;
    return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> moves_of(const ListLine& line, int played) {
    if (!line.stray.empty()) return is_not(line.stray, "a move");
    if (line.moves.size() > kMaxRecordDepth)
        return absl::OutOfRangeError(absl::StrCat("too many moves: the limit is ", kMaxRecordDepth));
    const bool counts_on = !line.moves.empty() && line.moves[0].number == played + 1;
    MoveNumbers numbers(counts_on ? played + 1 : 1);
    std::vector<std::string> words;
    for (const ListedMove& move : line.moves) {
        RETURN_IF_ERROR(numbers.add(move));
        if (!move.word.empty()) words.push_back(move.word);
    }
    return words;
}

absl::StatusOr<std::vector<std::string>> parse_moves(std::string_view text, int played) {
    const ListLine line = split_list_line(text);
    if (!line.size.empty()) return is_not(line.size, "a move");
    return moves_of(line, played);
}

}  // namespace ziggurat
