#include "engine/records/position_rows.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/links.h"
#include "engine/records/list_line.h"
#include "engine/records/table_header.h"
#include "engine/records/words.h"

namespace ziggurat {
namespace {

constexpr std::size_t kMaxRowBytes = 1 << 16;
constexpr std::string_view kWordBreaks = " \t,;|\"'";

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
    if (!list.stray.empty()) {
        const std::string sign = list.cell.empty() ? list.possible_size : list.cell;
        const bool like_title = list.size.empty() && list.moves.size() <= 1 && !sign.empty();
        return is_not(list.stray, like_title ? "a move or a colour. A title that holds " + excerpt(sign) +
                                                   " needs a '#' before it"
                                             : "a move or a colour");
    }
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
            if (header_ && header_->names_only_winner()) row.mover.reset();
            return begun_ = true;
        }
        const LinkedLine linked = split_links(text);
        const std::string_view rest = linked.rest;
        if (linked.fragments.size() > 1)
            return absl::InvalidArgumentError("it has two links, and a line takes one");
        const bool has_link = !linked.fragments.empty();
        if (!has_link &&
            (next_word(rest).empty() || (!begun_ && !linked.other_address && passes_as_title(rest))))
            return false;
        if (!has_link && trim(rest).starts_with("--")) {
            row.flags = trim(rest);
        } else if (header_ && header_->applies_to(rest, has_link)) {
            if (has_link) {
                ASSIGN_OR_RETURN(row.record, parse_link(linked.fragments[0], options_));
            }
            RETURN_IF_ERROR(header_->read(rest, row));
        } else if (has_link) {
            RETURN_IF_ERROR(read_record(parse_link(linked.fragments[0], options_),
                                        rest.substr(0, linked.after_link), rest.substr(linked.after_link),
                                        row));
        } else {
            RETURN_IF_ERROR(read_list(rest, row));
        }
        if (header_ && header_->names_only_winner()) row.mover.reset();
        for (std::string& move : row.moves) move = as_meant(move, options_.swap);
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
        if (std::optional<TableHeader> header = TableHeader::of(text)) {
            header_ = std::move(header);
            return true;
        }
        // A row with a spoilt size may still show itself by its side to move.
        return !header_ &&
               std::ranges::none_of(columns_of(text, kColumnBreaks),
                                    [](const std::string& column) { return parse_color(column).ok(); });
    }

    const ReadOptions& options_;
    std::optional<TableHeader> header_;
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
