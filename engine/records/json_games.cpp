#include "engine/records/json_games.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <stdexcept>

#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/limits.h"
#include "engine/records/list_line.h"
#include "engine/records/plain_line.h"
#include "engine/records/words.h"

namespace ziggurat {
namespace {

using Json = nlohmann::json;

struct SinkHasHadEnough {};

constexpr const char* kJsonKeys[] = {"moves",      "boardsize",     "size",    "to_move", "toMove",
                                     "mover",      "initialStones", "black",   "white",   "playerRed",
                                     "playerBlue", "winner",        "outcome", "reason"};

// The value of the first of the keys that the game has.
std::string field(const Json& game, std::initializer_list<const char*> keys) {
    const auto text_of = [](const Json& value) {
        return value.is_string() ? value.get<std::string>() : value.dump();
    };
    for (const char* key : keys) {
        if (game.contains(key) && !game[key].is_null()) return text_of(game[key]);
    }
    return "";
}

void add_particulars(const Json& game, Node& root) {
    const auto set = [&](const char* property, const std::string& value) {
        if (!value.empty()) root.set(property, value);
    };
    set("PB", field(game, {"playerRed", "black"}));
    set("PW", field(game, {"playerBlue", "white"}));
    const std::string winner = field(game, {"winner"});
    const std::string outcome = field(game, {"outcome", "reason"});
    const char* const manner = outcome.starts_with("resign") ? "R" : outcome == "time" ? "T" : "";
    if (winner == "red" || winner == "black") set("RE", absl::StrCat("B+", manner));
    if (winner == "blue" || winner == "white") set("RE", absl::StrCat("W+", manner));
}

absl::StatusOr<Record> json_record(const Json& game, const ReadOptions& options) {
    if (!game.is_object() || !game.contains("moves"))
        return absl::InvalidArgumentError("a game in JSON is an object with the key 'moves'");
    // Beside moves, only a name can be meant by a colour.
    for (const char* key : {"black", "white", "initialStones"}) {
        const ListLine list = split_list_line(field(game, {key}));
        if (!list.cell.empty() && (game[key].is_array() || (list.stray.empty() && !game.contains("winner"))))
            return is_not(key, "read as stones: give only 'moves', or use SGF");
    }
    const std::string size = field(game, {"boardsize", "size"});
    if (size.empty() && !options.size)
        return absl::InvalidArgumentError("it has no key 'boardsize' or 'size': give --size");
    ASSIGN_OR_RETURN(const Geometry geometry, size.empty() ? *options.size : parse_board_size(size));
    ASSIGN_OR_RETURN(const std::vector<std::string> moves, parse_moves(field(game, {"moves"})));
    PlainLineBuilder builder(geometry);
    for (const std::string& move : moves) RETURN_IF_ERROR(builder.play(as_meant(move, options.swap)));
    if (const std::string mover = field(game, {"to_move", "toMove", "mover"}); !mover.empty()) {
        ASSIGN_OR_RETURN(builder.last().to_move, parse_color(mover));
    }
    Record record = std::move(builder).finish();
    add_particulars(game, record.root());
    return record;
}

// Each game is dropped once the sink has had it, so memory follows the largest game and not the file.
void read_json_value(std::string_view text, const ReadOptions& options, const RecordSink& sink) {
    constexpr int kDeepest = 16;
    const int game_depth = skip_space(text).starts_with('[') ? 1 : 0;
    std::size_t values = 0;
    bool in_wanted_key = true;
    const auto on_event = [&](int depth, Json::parse_event_t event, Json& parsed) {
        using Event = Json::parse_event_t;
        if (depth > kDeepest || ++values > kMaxRecordValues)
            throw std::length_error("it is nested too deeply, or has too many values");
        // Past an object, the library scans all of its parent. So what is nested deeper is not kept.
        if (event == Event::key && depth == game_depth + 1)
            return in_wanted_key = std::ranges::count(kJsonKeys, parsed) > 0;
        if (event == Event::object_start && depth > game_depth && in_wanted_key)
            throw std::length_error("an object stands where a word or a number should");
        if (depth != game_depth || event == Event::object_start || event == Event::array_start) return true;
        values = 0;
        in_wanted_key = true;
        if (!sink(json_record(parsed, options))) throw SinkHasHadEnough();
        return false;
    };
    [[maybe_unused]] const Json emptied = Json::parse(text.begin(), text.end(), on_event);
}

}  // namespace

bool is_json(std::string_view text) {
    text = skip_space(text);
    const bool array = text.starts_with('[');
    if (array) text = skip_space(text.substr(1));
    return (array && text.starts_with('[')) ||
           (text.starts_with('{') && skip_space(text.substr(1)).starts_with('"'));
}

void read_json_games(std::string_view text, const ReadOptions& options, const RecordSink& sink) {
    const std::string_view first_line = skip_space(text).substr(0, skip_space(text).find('\n'));
    const bool by_lines =
        first_line.size() < trim(text).size() && Json::accept(first_line.begin(), first_line.end());
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view value = by_lines ? take_line(text) : std::exchange(text, {});
        if (trim(value).empty()) continue;
        std::string fault;
        try {
            read_json_value(value, options, sink);
            continue;
        } catch (const SinkHasHadEnough&) {
            return;
        } catch (const Json::parse_error& error) {
            fault = absl::StrCat("the JSON is broken at byte ", error.byte);
        } catch (const Json::out_of_range&) {
            fault = "a number is too large";
        } catch (const std::length_error& error) {
            fault = error.what();
        }
        const absl::Status error = absl::InvalidArgumentError(fault);
        if (!sink(by_lines ? on_line(number, error) : error)) return;
    }
}

}  // namespace ziggurat
