#include "engine/records/position_rows.h"

#include <absl/strings/str_replace.h>
#include <boost/tokenizer.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>

#include "engine/board/notation.h"
#include "engine/records/links.h"
#include "engine/records/list_line.h"
#include "engine/records/words.h"
#include "engine/text/decode.h"
#include "engine/text/text.h"
#include "engine/text/try.h"

namespace ziggurat {
namespace {

constexpr std::size_t kMaxRowBytes = 1 << 16;
constexpr std::string_view kColumnBreaks = "\t,;|";
constexpr std::string_view kWordBreaks = " \t,;|\"'";

std::vector<std::string> columns_of(std::string_view line, std::string_view breaks) {
    const std::string text(line);
    std::vector<std::string> columns;
    for (const std::string& column :
         boost::tokenizer(text, boost::escaped_list_separator<char>("", std::string(breaks), "\""))) {
        columns.emplace_back(trim(column));
    }
    return columns;
}

std::string_view next_word(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kWordBreaks), text.size()));
    return text.substr(0, text.find_first_of(kWordBreaks));
}

// The text before its first colour, that colour, and the rest.
struct AroundColor {
    explicit AroundColor(std::string_view text) : before(text) {
        for (after = text; !color;) {
            const std::string_view word = next_word(after);
            if (word.empty()) return;
            after.remove_prefix(word.data() + word.size() - after.data());
            if (const absl::StatusOr<Color> named = parse_color(word); named.ok()) {
                color = *named;
                before = {text.data(), word.data()};
            }
        }
    }

    std::string_view before;
    std::optional<Color> color;
    std::string_view after;
};

// A line of names above a table, by which its rows are read.
class Header {
  public:
    // Nothing if the line does not name the columns of a position.
    static std::optional<Header> of(std::string_view line) {
        const std::size_t first_break = line.find_first_of(kColumnBreaks);
        Header header;
        header.separator_ = first_break == std::string_view::npos ? ' ' : line[first_break];
        header.names_ = header.split(line);
        const auto has = [&](Role role) { return std::ranges::count(header.names_, role, role_of) > 0; };
        if (header.separator_ == ' ' && has(Role::Other)) return std::nullopt;  // A sentence.
        const bool stones = int{has(Role::Size)} + int{has(Role::Black)} + int{has(Role::White)} >= 2;
        // Words in the usual order are read as well with no header, and may then hold many moves.
        if (header.separator_ == ' ' && !stones) return std::nullopt;
        header.names_mover_ = has(Role::Mover);
        return has(Role::Moves) || stones ? std::optional(header) : std::nullopt;
    }

    // A row may run past a header that only names the usual order.
    bool applies_to(std::string_view line) const {
        constexpr Role kUsual[] = {Role::Size, Role::Moves, Role::Mover};
        const bool usual = std::ranges::equal(
            std::span(names_).first(std::min(names_.size(), std::size(kUsual))),
            std::span(kUsual).first(std::min(names_.size(), std::size(kUsual))), {}, role_of);
        return line.find(separator_) != std::string_view::npos &&
               !(usual && split(line).size() > names_.size());
    }

    absl::Status read(std::string_view line, PositionRow& row) const {
        const std::vector<std::string> values = split(line);
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i].empty()) continue;
            if (i >= names_.size())
                return is_not(values[i], "under a column's name: put a list that has separators in quotes");
            RETURN_IF_ERROR(in_context(excerpt(names_[i]), read_value(role_of(names_[i]), values[i], row)));
        }
        return absl::OkStatus();
    }

  private:
    enum class Role : std::uint8_t { Size, Moves, Black, White, Mover, Answer, Other };

    static Role role_of(const std::string& name) {
        using enum Role;
        static const std::map<std::string, Role> kRoles{
            {"size", Size},     {"boardsize", Size},   {"board", Size},     {"moves", Moves},
            {"move", Moves},    {"black", Black},      {"white", White},    {"tomove", Mover},
            {"toplay", Mover},  {"sidetomove", Mover}, {"mover", Mover},    {"turn", Mover},
            {"winner", Answer}, {"result", Answer},    {"expected", Answer}};
        const auto found = kRoles.find(absl::StrReplaceAll(lower(name), {{" ", ""}, {"-", ""}, {"_", ""}}));
        return found == kRoles.end() ? Other : found->second;
    }

    std::vector<std::string> split(std::string_view line) const {
        std::vector<std::string> columns = columns_of(line, {&separator_, 1});
        if (separator_ == ' ') std::erase(columns, "");
        return columns;
    }

    absl::Status read_value(Role role, const std::string& value, PositionRow& row) const {
        if (role == Role::Size) row.size = absl::StrReplaceAll(value, {{"×", "x"}});
        if (role == Role::Black || role == Role::White)
            row.stones[role == Role::Black ? Color::Black : Color::White] += " " + value;
        if (role == Role::Moves) {
            if (!row.moves.empty()) return absl::InvalidArgumentError("two columns hold moves: rename one");
            ASSIGN_OR_RETURN(row.moves, parse_moves(value));
        }
        if (role == Role::Mover) {
            ASSIGN_OR_RETURN(row.mover, parse_color(value));
        }
        if (role == Role::Other && !names_mover_ && parse_color(value).ok())
            return absl::InvalidArgumentError("this column holds a colour: name it 'to move' or 'winner'");
        return absl::OkStatus();
    }

    char separator_ = ' ';
    std::vector<std::string> names_;
    bool names_mover_ = false;
};

// The side to move must come straight after the position, and end its column. Later columns are the user's.
absl::Status read_mover(const AroundColor& parts, bool follows_moves, PositionRow& row) {
    if (!parts.color) return absl::OkStatus();
    row.mover = parts.color;
    // "7 black d4 white c3" must not pass for an empty board.
    const std::string_view next = next_word(parts.after);
    const std::string_view gap(parts.after.data(), next.data());
    const std::string_view tail = parts.before.substr(parts.before.find_last_not_of(kWordBreaks) + 1);
    const auto breaks =
        std::ranges::count_if(tail, [](char c) { return kColumnBreaks.find(c) != std::string_view::npos; });
    const bool own_column = gap.find_first_of(kColumnBreaks) != std::string_view::npos;
    const bool displaced = !follows_moves && breaks < 2 && !split_list_line(next).cell.empty();
    if (!next.empty() && !parse_color(next).ok() && (!own_column || displaced))
        return is_not(next, "expected after the side to move: give stones as --black and --white");
    // Past an empty column, the colour may be the winner's.
    if (follows_moves && breaks > 1)
        return absl::InvalidArgumentError("the column after the moves is empty: give the side to move there");
    return absl::OkStatus();
}

// "7 d4 c3 black".
absl::Status read_list(std::string_view text, PositionRow& row) {
    const AroundColor parts(text);
    const ListLine list = split_list_line(parts.before);
    if (!list.stray.empty()) return is_not(list.stray, "a move or a colour");
    if (list.labelled && list.moves.empty())
        return absl::InvalidArgumentError("a size for the whole file belongs in --size");
    std::vector<std::size_t> counts;
    for (const std::string& column : columns_of(parts.before, kColumnBreaks)) {
        if (const std::size_t count = split_list_line(column).moves.size(); count > 0)
            counts.push_back(count);
    }
    if (counts.size() > 1 && std::ranges::max(counts) > 1 && !list.moves[0].number) {
        return absl::InvalidArgumentError(
            "two columns hold cells: name the columns in a first line, such as size,black,white");
    }
    row.size = list.size;
    ASSIGN_OR_RETURN(row.moves, moves_of(list));
    return read_mover(parts, !row.moves.empty(), row);
}

// A link or a game in SGF, with the text on either side of it.
absl::Status read_record(absl::StatusOr<Record> record, std::string_view before, std::string_view after,
                         PositionRow& row) {
    ASSIGN_OR_RETURN(row.record, std::move(record));
    const AroundColor parts(after);
    for (const std::string_view text : {before, parts.before}) {
        if (const std::string cell = split_list_line(text).cell; !cell.empty())
            return is_not(cell, "expected beside a record: put a remark after a '#'");
    }
    if (AroundColor(before).color || (parts.color && !next_word(parts.before).empty()))
        return absl::InvalidArgumentError("the side to move belongs straight after the record");
    return read_mover(parts, true, row);
}

class RowReader {
  public:
    explicit RowReader(const ReadOptions& options) : options_(options) {}

    // False for a line that holds no position.
    absl::StatusOr<bool> read(std::string_view line, PositionRow& row) {
        if (line.size() > kMaxRowBytes) return absl::OutOfRangeError("too long: the limit is 64 KiB");
        const std::string text = absl::StrReplaceAll(std::string(line), {{"\u00a0", " "}, {"\ufeff", ""}});
        if (trim(text).starts_with("(;")) {
            RETURN_IF_ERROR(read_sgf(text, row));
            return begun_ = true;
        }
        const LinkedLine linked = split_links(text);
        const std::string_view rest = linked.rest;
        if (linked.fragments.size() > 1)
            return absl::InvalidArgumentError("it has two links, and a line takes one");
        if (!linked.fragments.empty()) {
            RETURN_IF_ERROR(read_record(parse_link(linked.fragments[0], options_),
                                        rest.substr(0, linked.after_link), rest.substr(linked.after_link),
                                        row));
        } else if (next_word(rest).empty() || (!begun_ && !linked.other_address && passes_as_title(rest))) {
            return false;
        } else if (trim(rest).starts_with("--")) {
            row.flags = trim(rest);
        } else {
            RETURN_IF_ERROR(header_ && header_->applies_to(rest) ? header_->read(rest, row)
                                                                 : read_list(rest, row));
            for (std::string& move : row.moves) move = as_meant(move, options_.swap);
        }
        return begun_ = true;
    }

  private:
    absl::Status read_sgf(std::string_view text, PositionRow& row) const {
        const std::size_t end = text.rfind(')', text.find(')', text.rfind(']'))) + 1;
        absl::StatusOr<Record> only;
        int games = 0;
        const RecordSink keep = [&](absl::StatusOr<Record> record) {
            only = ++games == 1 ? std::move(record)
                                : absl::InvalidArgumentError("it has two games, and a line takes one");
            return only.ok();
        };
        read_records(std::string(text.substr(0, end == 0 ? text.size() : end)), keep, options_);
        const LinkedLine after = split_links(text.substr(end));
        if (only.ok() && !after.fragments.empty())
            return absl::InvalidArgumentError("it has a game and a link");
        const std::string_view rest = after.rest;
        return read_record(std::move(only), "", rest, row);
    }

    bool passes_as_title(std::string_view text) {
        const ListLine line = split_list_line(text);
        if (!line.prose() || !line.possible_size.empty() || trim(text).starts_with("--")) return false;
        if (std::optional<Header> header = Header::of(text)) {
            header_ = std::move(header);
            return true;
        }
        // A row with a spoilt size may still show itself by its side to move.
        return !header_ &&
               std::ranges::none_of(columns_of(text, kColumnBreaks),
                                    [](const std::string& column) { return parse_color(column).ok(); });
    }

    const ReadOptions& options_;
    std::optional<Header> header_;
    bool begun_ = false;
};

}  // namespace

absl::Status read_position_rows(std::string_view text, const std::string& source, const ReadOptions& options,
                                const RowUser& use) {
    RowReader reader(options);
    for (int number = 1; !text.empty(); ++number) {
        PositionRow row{.line = number};
        const absl::StatusOr<bool> found = reader.read(take_line(text), row);
        const absl::Status status = found.value_or(false) ? use(row) : found.status();
        if (!status.ok()) return in_context(absl::StrCat(source, ":", number), status);
    }
    return absl::OkStatus();
}

}  // namespace ziggurat
