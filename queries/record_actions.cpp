// The queries about rules and records, which search nothing.

#include "engine/base/try.h"
#include "engine/board/group.h"
#include "engine/records/links.h"
#include "engine/records/replay.h"
#include "engine/records/sgf_writer.h"
#include "queries/actions.h"
#include "queries/game_fields.h"
#include "queries/tree_fields.h"
#include "render/answers.h"

namespace ziggurat::queries {
namespace {

constexpr std::size_t kMostGamesRead = 1000;

Json written(const Record& record) {
    const absl::StatusOr<std::string> link = to_hexworld(record);
    return {{"sgf", to_sgf(record)}, {"link", link.ok() ? Json(*link) : Json()}};
}

Json game_reply(const absl::StatusOr<Record>& record, bool with_nodes) {
    const absl::StatusOr<Game> game = record.ok() ? replay(*record) : record.status();
    if (!game.ok()) return {{"error", std::string(game.status().message())}};
    Json reply = game_fields(*game);
    reply.update(written(*record));
    reply.update(
        {{"black", player_name(*record, Color::Black)}, {"white", player_name(*record, Color::White)}});
    if (with_nodes) reply["nodes"] = nodes_json(*record);
    return reply;
}

Json color_or_null(std::optional<Color> color) { return color ? Json(initial(*color)) : Json(); }

// The stone that the last step placed or swapped.
std::optional<Cell> last_stone(const Game& game) {
    const std::optional<Move> move = game.history().empty() ? std::nullopt : game.history().back().move;
    if (move && move->is_swap()) return game.position().occupied().front();
    return move && move->kind() == Move::Kind::Stone ? std::optional(move->cell()) : std::nullopt;
}

Tasks answered(Json reply) {
    return one_task([reply = std::move(reply)](const Work&) { return reply; });
}

}  // namespace

Tasks plan_reading(Fields& fields, const Settings&) {
    ASSIGN_OR_RETURN(const ReadOptions options, read_record_options(fields));
    ASSIGN_OR_RETURN(const std::string bytes, read_record_bytes(fields));
    std::int64_t first = 1;
    bool with_nodes = false;
    RETURN_IF_ERROR(fields.read("game", first, as_integer(1, INT32_MAX)));
    RETURN_IF_ERROR(fields.read("includeNodes", with_nodes, as_bool));
    return one_task([=](const Work&) {
        Json games = Json::array();
        bool more = false;
        std::int64_t number = 0;
        const RecordSink add = [&](const absl::StatusOr<Record>& record) {
            more = games.size() == kMostGamesRead;
            if (!more && ++number >= first) games.push_back(game_reply(record, with_nodes));
            return !more;
        };
        read_records(bytes, add, options);
        if (number == 1 && games.size() == 1 && games[0].contains("error"))
            return Json{{"error", "record: " + games[0]["error"].get<std::string>()}, {"field", "record"}};
        return Json{{"games", std::move(games)}, {"more", more}};
    });
}

Tasks plan_writing(Fields& fields, const Settings&) {
    ASSIGN_OR_RETURN(const Record record, read_game(fields));
    Json reply = written(record);
    // The reader checks every variation.
    RETURN_IF_ERROR(in_context("nodes", read_first_record(reply["sgf"].get<std::string>()).status()));
    return answered(std::move(reply));
}

Tasks plan_position(Fields& fields, const Settings&) {
    ASSIGN_OR_RETURN(const Record record, read_game(fields));
    ASSIGN_OR_RETURN(const Game game, replay(record));
    const Position& position = game.position();
    const Geometry& geometry = game.geometry();
    const absl::StatusOr<std::string> link = to_hexworld(record);
    return answered({{"currentPlayer", initial(game.to_move())},
                     {"black", cell_names(geometry, position.stones(Color::Black))},
                     {"white", cell_names(geometry, position.stones(Color::White))},
                     {"last", cell_or_null(geometry, last_stone(game))},
                     {"maySwap", game.may_swap(game.to_move())},
                     {"winner", color_or_null(game.winner())},
                     {"chain", cell_names(geometry, winning_chain(position))},
                     {"link", link.ok() ? *link : to_hexworld(position, game.to_move())}});
}

}  // namespace ziggurat::queries
