// The queries that KataGo does not have.

#include "queries/actions.h"

#include "engine/api/review/review.h"
#include "engine/api/swap.h"
#include "engine/base/try.h"
#include "engine/records/links.h"
#include "engine/records/replay.h"
#include "engine/records/sgf_writer.h"
#include "queries/game_fields.h"
#include "render/answers.h"
#include "render/review_json.h"

namespace ziggurat::queries {
namespace {

constexpr std::size_t kMostGamesRead = 1000;

std::vector<Task> one_task(std::function<absl::StatusOr<Json>(const Work&)> run) {
    return {Task{std::move(run)}};
}

Limits stoppable(Limits limits, const Work& work) {
    limits.stop = work.stop;
    return limits;
}

Json cell_or_null(const Geometry& geometry, std::optional<Cell> cell) {
    return cell ? Json(name(geometry, *cell)) : Json();
}

absl::StatusOr<TurnPosition> read_last_turn(Fields& fields, const Settings& settings) {
    ASSIGN_OR_RETURN(const std::vector<TurnPosition> turns, read_turns(fields, settings.allow_swap));
    return turns.back();
}

absl::StatusOr<Json> solve(const Work& work, const TurnPosition& turn, const Limits& limits, bool all_moves) {
    const Position& position = turn.position;
    const Geometry& geometry = position.geometry();
    SolverWatcher watcher;
    if (work.report) {
        watcher = [&](const SolverProgress& progress) {
            work.report([&] {
                return Json{{"nodes", progress.nodes},
                            {"pv", cell_names(geometry, progress.line)},
                            {"winningMoves", cell_names(geometry, progress.winning)},
                            {"losingMoves", cell_names(geometry, progress.losing)}};
            });
        };
    }
    ASSIGN_OR_RETURN(const Proof proof, solve_under(turn.swap, work.engine, {position, turn.mover},
                                                    {.all_moves = all_moves, .limits = limits}, watcher));
    const Solution& solution = proof.solution;
    Json reply{{"currentPlayer", initial(turn.mover)},
               {"result", proved_result(turn.mover, solution.winner)},
               {"move", proof.swap_wins ? Json("swap") : cell_or_null(geometry, solution.move)},
               {"pv", main_line_names(geometry, proof)},
               {"proofSet", cell_names(geometry, solution.proof)},
               {"nodes", solution.nodes}};
    if (const std::optional<WinningMoves>& moves = proof.moves) {
        reply["winningMoves"] = winning_names(geometry, proof);
        reply["losingMoves"] = cell_names(geometry, position.empty_cells() - moves->winning - moves->unknown);
        reply["unknownMoves"] = cell_names(geometry, moves->unknown);
    }
    return reply;
}

Json game_reply(const absl::StatusOr<Record>& record) {
    const absl::StatusOr<Game> game = record.ok() ? replay(*record) : record.status();
    if (!game.ok()) return {{"error", std::string(game.status().message())}};
    Json reply = game_fields(*game);
    const absl::StatusOr<std::string> link = to_hexworld(*record);
    reply.update({{"black", player_name(*record, Color::Black)},
                  {"white", player_name(*record, Color::White)},
                  {"sgf", to_sgf(*record)},
                  {"link", link.ok() ? Json(*link) : Json()}});
    return reply;
}

}  // namespace

Tasks plan_solve(Fields& fields, const Settings& settings) {
    ASSIGN_OR_RETURN(const TurnPosition turn, read_last_turn(fields, settings));
    bool all_moves = false;
    RETURN_IF_ERROR(fields.read("allMoves", all_moves, as_bool));
    return one_task(
        [=](const Work& work) { return solve(work, turn, stoppable(settings.limits, work), all_moves); });
}

Tasks plan_link(Fields& fields, const Settings& settings) {
    ASSIGN_OR_RETURN(const TurnPosition turn, read_last_turn(fields, settings));
    const Geometry geometry = turn.position.geometry();
    const auto as_endpoint = [&](const Json& value) -> absl::StatusOr<Endpoint> {
        ASSIGN_OR_RETURN(const std::string text, as_text(value));
        return parse_endpoint(geometry, text);
    };
    ASSIGN_OR_RETURN(const Endpoint from, fields.required("from", as_endpoint));
    ASSIGN_OR_RETURN(const Endpoint to, fields.required("to", as_endpoint));
    CellSet region = geometry.cells();
    RETURN_IF_ERROR(fields.read("region", region, as_cells(geometry)));
    const absl::StatusOr<LinkGame> link = link_between(turn.position, from, to, region);
    RETURN_IF_ERROR(in_context("to", link.status()));
    return one_task([=, game = *link](const Work& work) -> absl::StatusOr<Json> {
        ASSIGN_OR_RETURN(const LinkAnswer answer,
                         work.engine.solve_link(game, stoppable(settings.limits, work)));
        return Json{{"player", initial(game.linker)},
                    {"connection", connection_word(game.linker, answer)},
                    {"key", cell_or_null(geometry, answer.key)},
                    {"blockedBy", cell_or_null(geometry, answer.block)},
                    {"carrier", cell_names(geometry, answer.carrier)}};
    });
}

Tasks plan_move(Fields& fields, const Settings& settings) {
    ASSIGN_OR_RETURN(const TurnPosition turn, read_last_turn(fields, settings));
    std::int64_t level = settings.level;
    RETURN_IF_ERROR(fields.read("level", level, as_integer(1, kFullStrength)));
    if (turn.position.winner()) return absl::FailedPreconditionError("moves: the game is over");
    return one_task([=](const Work& work) {
        EngineSettings at_level = work.engine.settings();
        at_level.level = static_cast<int>(level);
        work.engine.configure(at_level);
        const Decision decision = work.engine.choose_move(
            turn.position, turn.mover, turn.swap, {settings.limits.time, settings.limits.nodes, work.stop});
        return Json{{"currentPlayer", initial(turn.mover)},
                    {"move", decision.cell ? name(turn.position.geometry(), *decision.cell) : "swap"},
                    {"result", proved_result(turn.mover, decision.cell ? decision.winner : std::nullopt)}};
    });
}

Tasks plan_review(Fields& fields, const Settings& settings) {
    ASSIGN_OR_RETURN(const Record record, read_game(fields));
    const absl::StatusOr<std::vector<Stage>> stages = stages_of(record, settings.allow_swap);
    RETURN_IF_ERROR(in_context("record", stages.status()));
    return one_task([=, game = game_json(record, *stages)](const Work& work) {
        const auto progress = [&](int done) {
            if (work.report) work.report([&] { return Json{{"done", done}, {"total", stages->size()}}; });
        };
        const Limits limits = stoppable(review_limits(settings.own_caps, *stages), work);
        Json reply = findings_json(review_game(work.engine, *stages, limits, progress));
        reply.update(game);
        return reply;
    });
}

Tasks plan_reading(Fields& fields, const Settings&) {
    ASSIGN_OR_RETURN(const ReadOptions options, read_record_options(fields));
    ASSIGN_OR_RETURN(const std::string text, fields.required("record", as_text));
    return one_task([=](const Work&) {
        Json games = Json::array();
        bool more = false;
        const RecordSink add = [&](const absl::StatusOr<Record>& record) {
            more = games.size() == kMostGamesRead;
            if (!more) games.push_back(game_reply(record));
            return !more;
        };
        read_records(text, add, options);
        if (games.size() == 1 && games[0].contains("error"))
            return Json{{"error", "record: " + games[0]["error"].get<std::string>()}, {"field", "record"}};
        return Json{{"games", std::move(games)}, {"more", more}};
    });
}

}  // namespace ziggurat::queries
