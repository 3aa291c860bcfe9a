#include "engine/records/move_list.h"

#include <absl/strings/match.h>

#include <algorithm>
#include <utility>

#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/game_table.h"
#include "engine/records/limits.h"
#include "engine/records/plain_line.h"
#include "engine/records/replay.h"
#include "engine/records/words.h"

namespace ziggurat {
namespace {

constexpr const char* kHowToBegin = "If a game begins here, start it with its size or '1.'";
constexpr const char* kHowToComment = "If the line is a remark, start it with '#'";

absl::Status with_hint(const absl::Status& error, const char* hint) {
    return {error.code(), absl::StrCat(error.message(), ". ", hint)};
}

absl::Status error_on(int line, const std::string& message) {
    return on_line(line, absl::InvalidArgumentError(message));
}

// As in "White to move".
std::optional<Color> mover_in(std::string_view prose) {
    const std::string text = lower(prose);
    for (const Color color : kColors) {
        for (const char* verb : {" to move", " to play"}) {
            if (absl::StrContains(text, std::string(name(color)) + verb)) return color;
        }
    }
    return std::nullopt;
}

absl::Status check_mover(const Record& record, std::optional<Color> stated) {
    if (!stated || replay(record)->to_move() == stated) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("the text names ", title(*stated), ", but by the moves it is ", title(opponent(*stated)),
                     "'s turn: remove that, and give --to-move if it is meant"));
}

ListLine next_list_line(std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = take_line(text).substr(0, kMaxListLineMiB << 20);
        if (ListLine parts = split_list_line(split_links(line).rest); !parts.blank()) return parts;
    }
    return {};
}

}  // namespace

bool ListReader::read(std::string_view text, int first_line) {
    for (int number = first_line; !text.empty(); ++number) {
        const std::string_view whole = take_line(text);
        if (whole.empty()) continue;
        if (whole.size() > kMaxListLineMiB << 20) {
            const absl::Status error =
                error_on(number, absl::StrCat("too long: the limit is ", kMaxListLineMiB, " MiB"));
            if (list_) list_->error.Update(error);
            if (!(list_ ? finish() : sink_(error))) return false;
            continue;
        }
        const std::optional<GameRow> row = table_of_games_ ? parse_game_row(whole) : std::nullopt;
        const LinkedLine linked = split_links(row ? row->list : whole);
        if (!linked.fragments.empty() || linked.other_address) {
            if (!add_links(linked, number)) return false;
            continue;
        }
        ListLine line = split_list_line(linked.rest);
        if (line.prose()) {
            add_prose(line, linked.rest, number);
        } else if (!line.blank() && !add_moves(std::move(line), number, text)) {
            return false;
        }
        if (row && list_ && list_->line == number) list_->ratings = row->ratings;
    }
    return true;
}

bool ListReader::add_links(const LinkedLine& line, int number) {
    if (line.fragments.empty()) {
        const absl::Status error = on_line(number, with_hint(no_game_in_address(), kHowToComment));
        if (!list_ || !list_->holds_cell) return pass_on(error);
        list_->error.Update(error);  // The line may stand amid the list's moves.
        return true;
    }
    if (const std::string cell = split_list_line(line.rest).cell; !cell.empty())
        return pass_on(error_on(number, excerpt(cell) + " stands beside a link: put a remark after a '#'"));
    return std::ranges::all_of(line.fragments, [&](const std::string& fragment) {
        absl::StatusOr<Record> record = parse_link(fragment, options_);
        // A lone letter there is the winner, in some collections.
        const std::string_view after = unquoted(std::string_view(line.rest).substr(
            std::min(line.rest.find_first_not_of(" \t,;|", line.after_link), line.rest.size())));
        const bool names_mover =
            after.size() > 1 && parse_color(after).ok() && !(header_ && header_->names_only_winner());
        if (record.ok()) {
            if (const absl::Status turn =
                    check_mover(*record, names_mover ? *parse_color(after) : mover_in(line.rest));
                !turn.ok())
                record = turn;
        }
        return pass_on(record.ok() ? std::move(record) : on_line(number, record.status()));
    });
}

void ListReader::add_prose(const ListLine& line, std::string_view text, int number) {
    if (!line.possible_size.empty()) {
        size_in_doubt_.Update(
            error_on(number, excerpt(line.possible_size) +
                                 " may be the board's size: begin the game with its size, or give --size"));
    }
    if (std::optional<TableHeader> header = TableHeader::of(text)) header_ = std::move(header);
    if (const std::optional<Color> mover = mover_in(text)) (list_ ? list_->mover : next_mover_) = mover;
    if (!list_) return;
    const absl::Status stray = on_line(number, is_not(line.stray, "a move"));
    const bool like_a_move = trim(text).size() == line.stray.size() || !line.moves.empty() ||
                             list_->moves.empty() || absl::StrContains(lower(text), "swap");
    if (mover_in(text)) return;
    if (!list_->moves.empty())
        list_->interruption.Update(
            like_a_move ? stray : with_hint(stray, "If a game follows, start it with its size or '1.'"));
    list_->slip = like_a_move ? stray : absl::OkStatus();
}

// Whether the number that opens the line counts a move, rather than giving a size.
bool ListReader::counts_moves(const ListLine& line, std::string_view later_lines) const {
    if (!line.may_count()) return false;
    if (line.size != "1") {
        return list_ && list_->bare_numbers &&
               (!line.moves.empty() || line.size == absl::StrCat(list_->numbers.next().value_or(0)));
    }
    const auto beyond_1x1 = [](const ListedMove& move) {
        return leading_letters(move.word) == 1 && move.word != "a1";
    };
    if (std::ranges::any_of(line.moves, beyond_1x1)) return true;
    if (line.moves.empty()) return false;
    const ListLine next = next_list_line(later_lines);
    return next.size == "2" && next.may_count() && !next.moves.empty() &&
           next.moves.size() <= line.moves.size();
}

bool ListReader::add_moves(ListLine line, int number, std::string_view later_lines) {
    if (counts_moves(line, later_lines)) line.take_size_as_number();
    if (list_ && line.may_count() && !line.moves.empty() && line.moves.size() <= 2 &&
        line.size == absl::StrCat(list_->numbers.next().value_or(0))) {
        list_->error.Update(
            error_on(number, absl::StrCat("'", line.size, "' may be a size or a move number: write '",
                                          line.size, "x", line.size, "' or '", line.size, ".'")));
        return true;
    }
    if (!line.size.empty() && line.moves.empty()) {
        size_in_doubt_.Update(error_on(
            number, "this size may be meant for other games too: begin each with its own, or give --size"));
    }

    const bool restarts = !line.moves.empty() && line.moves[0].number == 1;
    if (list_ && (!line.size.empty() || list_->winner ||
                  (restarts && (!list_->moves.empty() || !list_->error.ok())))) {
        list_->slip = absl::OkStatus();  // The line was the next game's title.
        if (list_->labelled && is_heading_of(parse_board_size(line.size))) list_.reset();
        if (!finish()) return false;
    }
    if (!list_)
        list_ = List{.line = number,
                     .size = line.size,
                     .labelled = line.labelled,
                     .mover = std::exchange(next_mover_, std::nullopt)};
    extend(line, number);
    return true;
}

void ListReader::extend(const ListLine& line, int number) {
    List& list = *list_;
    // After prose, only a number shows that the same game goes on.
    if (!line.moves.empty() && !line.moves[0].number) list.error.Update(list.interruption);
    list.interruption = list.slip = absl::OkStatus();
    if (!line.stray.empty()) {
        const absl::Status stray = on_line(number, is_not(line.stray, "a move"));
        list.error.Update(line.moves.size() > 1 ? stray : with_hint(stray, kHowToComment));
    }
    if (header_ && !line.moves.empty()) {
        if (const std::optional<std::string> conflict =
                header_->conflict_with_list(!line.size.empty(), line.moves.size()))
            list.error.Update(error_on(number, *conflict));
    }
    for (const ListedMove& move : line.moves) {
        list.error.Update(on_line(number, list.numbers.add(move)));
        if (!move.word.empty() && list.moves.size() <= kMaxRecordDepth)
            list.moves.push_back({move.word, number});
    }
    list.bare_numbers = list.bare_numbers || line.bare_numbers;
    list.holds_cell = list.holds_cell || !line.cell.empty();
    list.winner = line.winner;
}

// Whether the open list has no moves, and only numbers the next game or gives its size.
bool ListReader::is_heading_of(const absl::StatusOr<Geometry>& next_board) const {
    if (!list_ || list_->holds_cell || !list_->moves.empty()) return false;
    return list_->size.empty() || (next_board.ok() && parse_board_size(list_->size) == next_board);
}

bool ListReader::pass_on(absl::StatusOr<Record> game) {
    next_mover_.reset();
    if (list_ && game.ok()) {
        list_->slip = absl::OkStatus();
        if (is_heading_of(game->geometry())) {
            list_.reset();
        } else if (list_->moves.empty()) {
            list_->error.Update(with_hint(
                error_on(list_->line, "this size has no moves, and is not the next game's"), kHowToComment));
        }
    }
    return finish() && sink_(std::move(game));
}

bool ListReader::finish() {
    const std::optional<List> list = std::exchange(list_, std::nullopt);
    // A number or a result by itself is no game.
    if (!list || (list->size.empty() && list->moves.empty() && list->error.ok())) return true;
    return sink_(record_from(*list));
}

absl::StatusOr<Geometry> ListReader::board_of(const List& list) const {
    if (!list.size.empty()) {
        absl::StatusOr<Geometry> stated = parse_board_size(list.size);
        return stated.ok() ? stated : on_line(list.line, stated.status());
    }
    if (options_.size) return *options_.size;
    RETURN_IF_ERROR(size_in_doubt_);
    // The default, or the smallest square that holds every cell that any board holds.
    const Geometry largest(kMaxSide);
    int side = kDefaultRecordBoard.rows();
    for (const List::Word& word : list.moves) {
        const absl::StatusOr<Cell> cell = parse_cell(largest, word.text);
        if (cell.ok()) side = std::max({side, largest.column(*cell) + 1, largest.row(*cell) + 1});
    }
    return Geometry(side);
}

absl::StatusOr<Record> ListReader::record_from(const List& list) const {
    RETURN_IF_ERROR(list.error);
    RETURN_IF_ERROR(list.slip);
    ASSIGN_OR_RETURN(const Geometry geometry, board_of(list));
    PlainLineBuilder builder(geometry);
    for (const List::Word& word : list.moves) {
        const absl::Status status = on_line(word.line, builder.play(as_meant(word.text, options_.swap)));
        if (status.ok()) continue;
        // Two games may have run together.
        const auto first_use = std::ranges::find(list.moves, word.text, &List::Word::text);
        return list.size.empty() && first_use->line < word.line ? with_hint(status, kHowToBegin) : status;
    }
    Record record = std::move(builder).finish();
    RETURN_IF_ERROR(on_line(list.line, check_mover(record, list.mover)));
    if (list.winner) record.root().set("RE", list.winner == Color::Black ? "B+" : "W+");
    if (list.ratings) {
        record.root().set("BR", absl::StrCat((*list.ratings)[Color::Black]));
        record.root().set("WR", absl::StrCat((*list.ratings)[Color::White]));
    }
    return record;
}

absl::StatusOr<std::string> to_move_list(const Record& record) {
    ASSIGN_OR_RETURN(const std::vector<Turn> turns, plain_line(record));
    std::string text = size_name(record.geometry());
    Color due = Color::Black;
    for (const Turn& turn : turns) {
        if (turn.color != due) continue;  // A resignation, which here would be read as the other player's.
        absl::StrAppend(&text, " ", name(record.geometry(), turn));
        if (turn.move != Move::resign()) due = player_after(turn);
    }
    return text;
}

}  // namespace ziggurat
