#include "engine/records/reader.h"

#include <absl/strings/str_cat.h>

#include <utility>

#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/records/game_table.h"
#include "engine/records/json_games.h"
#include "engine/records/limits.h"
#include "engine/records/move_list.h"
#include "engine/records/sgf_collection.h"
#include "engine/records/words.h"

namespace ziggurat {

void read_records(std::string bytes, const RecordSink& sink, const ReadOptions& options) {
    absl::StatusOr<DecodedText> decoded = decode_text(std::move(bytes));
    // An SGF comment may hold any byte.
    const absl::Status readable =
        !decoded.ok() || holds_sgf(decoded->text) ? decoded.status() : check_is_text(decoded->text);
    if (!readable.ok()) {
        sink(readable);
        return;
    }

    int games = 0;
    const RecordSink numbered = [&](absl::StatusOr<Record> record) {
        ++games;
        if (record.ok()) return sink(std::move(record));
        return sink(
            absl::InvalidArgumentError(absl::StrCat("game ", games, ", ", record.status().message())));
    };
    if (is_json(decoded->text)) {
        read_json_games(decoded->text, options, numbered);
    } else if (ListReader lists(options, numbered, is_table_of_games(decoded->text));
               read_sgf_collection(*decoded, options, lists)) {
        lists.finish();
    }
    if (games == 0) sink(absl::InvalidArgumentError("no game found: expected SGF, a link, moves or JSON"));
}

absl::StatusOr<Record> read_record_number(std::string bytes, int wanted, const ReadOptions& options) {
    int games = 0;
    absl::StatusOr<Record> last;
    const RecordSink count = [&](absl::StatusOr<Record> record) {
        last = std::move(record);
        return ++games < wanted;
    };
    read_records(std::move(bytes), count, options);
    if (games < wanted && (games > 1 || last.ok()))
        last = absl::OutOfRangeError(absl::StrCat("its last game is number ", games));
    return last;
}

bool holds_one_game(const std::string& bytes) {
    const std::string text = plain_text(bytes).value_or("");
    const LinkedLine line = split_links(trim(text).substr(0, kMaxListLineMiB << 20));
    const ListLine list = split_list_line(line.rest);
    const bool bare_link = line.fragments.size() == 1 && list.blank();
    const bool bare_list = !list.cell.empty() && list.stray.empty() && text.find('#') == std::string::npos;
    if (!holds_sgf(text) && !bare_link && !bare_list) return false;
    int games = 0;
    bool sound = true;
    read_records(bytes, [&](const absl::StatusOr<Record>& record) {
        sound = record.ok() && ++games == 1;
        return sound;
    });
    return sound;
}

}  // namespace ziggurat
