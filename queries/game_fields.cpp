#include "queries/game_fields.h"

#include <absl/strings/escaping.h>

#include <algorithm>

#include "engine/api/review/stage.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/replay.h"
#include "queries/tree_fields.h"
#include "render/answers.h"

namespace ziggurat::queries {
namespace {

// ["B", "c3"], or "c3" for the player whose turn it is.
absl::StatusOr<Turn> as_turn(const Json& value, const Geometry& geometry, std::optional<Color> mover) {
    const bool pair = value.is_array() && value.size() == 2;
    if (!pair && !(mover && value.is_string()))
        return absl::InvalidArgumentError(R"(expected a player and a cell, such as ["B","c3"])");
    ASSIGN_OR_RETURN(const Color color, pair ? as_color(value[0]) : *mover);
    ASSIGN_OR_RETURN(const std::string word, as_text(pair ? value[1] : value));
    ASSIGN_OR_RETURN(const Move move, parse_move(geometry, word));
    return Turn{color, move};
}

absl::StatusOr<Game> read_moves(Fields& fields, const Geometry& geometry) {
    Position start(geometry);
    RETURN_IF_ERROR(fields.for_each("initialStones", [&](const Json& item) -> absl::Status {
        ASSIGN_OR_RETURN(const Turn stone, as_turn(item, geometry, std::nullopt));
        if (stone.move.kind() != Move::Kind::Stone) return is_not(name(geometry, stone), "a cell");
        if (start.color_at(stone.move.cell()))
            return absl::InvalidArgumentError(name(geometry, stone) + " is occupied");
        start.place(stone.color, stone.move.cell());
        return absl::OkStatus();
    }));
    Color first = start.mover_by_count();
    RETURN_IF_ERROR(fields.read("initialPlayer", first, as_color));
    Game game = literal_game(geometry);
    if (start.occupied().any() || first != Color::Black) game.set_up(start, first);
    RETURN_IF_ERROR(fields.for_each("moves", [&](const Json& item) -> absl::Status {
        if (game.history().size() + 2 >= kMostStages)
            return absl::OutOfRangeError("the game has too many moves");
        ASSIGN_OR_RETURN(const Turn turn, as_turn(item, geometry, game.to_move()));
        return game.play(turn.color, turn.move);
    }));
    return game;
}

absl::StatusOr<Record> read_numbered_record(Fields& fields, const ReadOptions& options) {
    ASSIGN_OR_RETURN(std::string text, read_record_bytes(fields));
    std::int64_t wanted = 1;
    RETURN_IF_ERROR(fields.read("game", wanted, as_integer(1, INT32_MAX)));
    absl::StatusOr<Record> record = read_record_number(std::move(text), static_cast<int>(wanted), options);
    RETURN_IF_ERROR(in_context("record", record.status()));
    if (options.size.value_or(record->geometry()) != record->geometry())
        return absl::InvalidArgumentError("boardXSize: the record has its own size, " +
                                          size_name(record->geometry()));
    return record;
}

// Fails if `field` is given with one of `others`.
absl::Status check_alone(Fields& fields, const char* field, std::initializer_list<const char*> others) {
    for (const char* other : others) {
        if (fields.find(field) != nullptr && fields.find(other) != nullptr)
            return in_context(other, absl::InvalidArgumentError(absl::StrCat("cannot go with ", field)));
    }
    return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> read_record_bytes(Fields& fields) {
    RETURN_IF_ERROR(check_alone(fields, "record", {"recordBase64"}));
    if (fields.find("recordBase64") == nullptr) {
        // The text is decoded already, and a byte-order mark overrules the character set that SGF's CA names.
        constexpr std::string_view kMark = "\xEF\xBB\xBF";
        ASSIGN_OR_RETURN(const std::string text, fields.required("record", as_text));
        return text.starts_with(kMark) ? text : std::string(kMark) + text;
    }
    ASSIGN_OR_RETURN(const std::string text, fields.required("recordBase64", as_text));
    std::string bytes;
    if (!absl::Base64Unescape(text, &bytes)) return in_context("recordBase64", is_not(text, "Base64"));
    return bytes;
}

absl::StatusOr<ReadOptions> read_record_options(Fields& fields) {
    if (fields.find("boardXSize") == nullptr) return ReadOptions{};
    ASSIGN_OR_RETURN(const std::int64_t columns, fields.required("boardXSize", as_integer(1, kMaxSide)));
    std::int64_t rows = columns;
    RETURN_IF_ERROR(fields.read("boardYSize", rows, as_integer(1, kMaxSide)));
    return ReadOptions{.size = Geometry(static_cast<int>(columns), static_cast<int>(rows))};
}

absl::StatusOr<Record> read_game(Fields& fields) {
    ASSIGN_OR_RETURN(const ReadOptions options, read_record_options(fields));
    for (const char* whole : {"record", "recordBase64", "nodes"})
        RETURN_IF_ERROR(check_alone(fields, whole, {"moves", "initialStones", "initialPlayer"}));
    if (fields.find("record") != nullptr || fields.find("recordBase64") != nullptr)
        return read_numbered_record(fields, options);
    if (!options.size)
        return absl::InvalidArgumentError("boardXSize: this field is required, or else record");
    if (fields.find("nodes") != nullptr) {
        ASSIGN_OR_RETURN(Record record, read_nodes(fields, *options.size));
        RETURN_IF_ERROR(in_context("nodes", replay(record).status()));
        return record;
    }
    ASSIGN_OR_RETURN(const Game game, read_moves(fields, *options.size));
    return record_of(game);
}

absl::StatusOr<std::vector<TurnPosition>> read_turns(Fields& fields, bool allow_swap) {
    ASSIGN_OR_RETURN(const Record record, read_game(fields));
    ASSIGN_OR_RETURN(Game game, replay(record));
    std::vector<TurnPosition> turns;
    for (Color mover = game.to_move();; game.undo()) {
        turns.push_back({game.position(), mover, allow_swap ? swap_rule_for(game, mover) : SwapRule::Off});
        if (game.history().empty() || !game.history().back().move) break;
        mover = game.history().back().color;
    }
    std::ranges::reverse(turns);
    return turns;
}

Json cell_or_null(const Geometry& geometry, std::optional<Cell> cell) {
    return cell ? Json(name(geometry, *cell)) : Json();
}

Json game_fields(const Game& game) {
    const Geometry& geometry = game.geometry();
    Json stones = Json::array();
    Json moves = Json::array();
    Color first = Color::Black;
    for (const auto& [move, color, position] : game.history()) {
        if (move) {
            moves.push_back(Json::array({initial(color), name(geometry, *move)}));
            continue;
        }
        stones = moves = Json::array();
        first = color;
        for (const Cell cell : position.occupied())
            stones.push_back(Json::array({initial(*position.color_at(cell)), name(geometry, cell)}));
    }
    return {{"boardXSize", geometry.columns()},
            {"boardYSize", geometry.rows()},
            {"initialStones", stones},
            {"initialPlayer", initial(first)},
            {"moves", moves}};
}

}  // namespace ziggurat::queries
