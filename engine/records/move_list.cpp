#include "engine/records/move_list.h"

#include <algorithm>
#include <utility>

#include "engine/board/notation.h"
#include "engine/records/limits.h"
#include "engine/records/links.h"
#include "engine/records/list_line.h"
#include "engine/records/plain_line.h"
#include "engine/records/words.h"
#include "engine/text/text.h"
#include "engine/text/try.h"

namespace ziggurat {
namespace {

// A list whose end has not been seen yet. Its board may depend on its last move.
struct List {
    struct Word {
        std::string text;
        int line;
    };

    int line = 0;
    std::string size{};
    std::vector<Word> moves{};
    absl::Status error{};
};

// The default, or the smallest square that holds every cell that any board holds.
Geometry board_for(const List& list) {
    const Geometry largest(kMaxSide);
    int side = kDefaultRecordBoard.rows();
    for (const List::Word& word : list.moves) {
        const absl::StatusOr<Move> move = parse_move(largest, word.text);
        if (!move.ok() || move->kind() != Move::Kind::Stone) continue;
        side = std::max({side, largest.column(move->cell()) + 1, largest.row(move->cell()) + 1});
    }
    return Geometry(side);
}

// For an error that may only mean that two games have run together.
absl::Status with_hint(const absl::Status& error) {
    return {error.code(),
            absl::StrCat(error.message(), ". If a game begins here, start it with its size or '1.'")};
}

absl::StatusOr<Record> record_from(const List& list) {
    RETURN_IF_ERROR(list.error);
    const absl::StatusOr<Geometry> geometry =
        list.size.empty() ? board_for(list) : parse_board_size(list.size);
    if (!geometry.ok()) return on_line(list.line, geometry.status());
    PlainLineBuilder builder(*geometry);
    for (auto word = list.moves.begin(); word != list.moves.end(); ++word) {
        const absl::Status status = on_line(word->line, builder.play(word->text));
        if (status.ok()) continue;
        const auto first_use = std::ranges::find(list.moves, word->text, &List::Word::text);
        return list.size.empty() && first_use->line < word->line ? with_hint(status) : status;
    }
    return std::move(builder).finish();
}

absl::Status stray_error(const ListLine& line, int number) {
    const bool numeral = leading_digits(line.first_stray) == line.first_stray.size();
    return on_line(number,
                   is_not(line.first_stray, numeral ? "a move: write move numbers as '2.'" : "a move"));
}

// Gathers lines into games. Each call returns false once the sink has had enough.
class ListReader {
  public:
    explicit ListReader(const RecordSink& sink) : sink_(sink) {}

    bool add(const ListLine& line, int number) {
        if (line.blank()) return true;
        if (line.prose()) {
            if (!list_ || !list_->size.empty()) return finish();
            // Amid a list of no stated size, this may be a slip. What follows it tells.
            if (prose_.ok())
                prose_ = line.strays == 1 ? stray_error(line, number) : with_hint(stray_error(line, number));
            lone_word_ = line.strays == 1;
            return true;
        }

        if (list_ && !continues(line)) {
            lone_word_ = false;
            if (!finish()) return false;
        }
        if (!list_) list_ = List{.line = number, .size = line.size};
        list_->error.Update(prose_);
        if (line.strays > 0) list_->error.Update(stray_error(line, number));
        for (const std::string& move : line.moves) {
            if (list_->moves.size() <= kMaxRecordDepth) list_->moves.push_back({move, number});
        }
        return true;
    }

    bool finish() {
        if (!list_) return true;
        if (lone_word_) list_->error.Update(prose_);
        absl::StatusOr<Record> record = record_from(*list_);
        list_.reset();
        prose_ = absl::OkStatus();
        lone_word_ = false;
        return sink_(std::move(record));
    }

  private:
    bool continues(const ListLine& line) const {
        if (!line.size.empty() || (line.numbered_from_one && !list_->moves.empty())) return false;
        // Among games of a line each, a spoilt size must not cost the game before it.
        return list_->size.empty() || !line.opens_with_stray;
    }

    const RecordSink& sink_;
    std::optional<List> list_;
    absl::Status prose_;      // The error that prose since the list's last move would be, were it a slip.
    bool lone_word_ = false;  // Whether that prose ended in a line of one word, which is no closing remark.
};

// Stops, and returns false, when `use` does.
template <class Use>
bool for_each_line(std::string_view text, Use use) {
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (!line.empty() && !use(line, number)) return false;
    }
    return true;
}

}  // namespace

void read_lists_and_links(std::string_view text, const RecordSink& sink) {
    const bool has_links =
        !for_each_line(text, [](std::string_view line, int) { return !LinkScanner(line).next(); });
    ListReader lists(sink);
    const bool wanted = for_each_line(text, [&](std::string_view line, int number) {
        if (!has_links) return lists.add(split_list_line(line), number);

        LinkScanner links(line);
        bool linked = false;
        while (std::optional<absl::StatusOr<Record>> record = links.next()) {
            linked = true;
            if (!record->ok()) record = on_line(number, record->status());
            if (!lists.finish() || !sink(*std::move(record))) return false;
        }
        if (linked) return true;
        // Talk about a link is full of cells, so here a list must be nothing but moves.
        const ListLine parts = split_list_line(line);
        return parts.strays > 0 ? lists.finish() : lists.add(parts, number);
    });
    if (wanted) lists.finish();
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
