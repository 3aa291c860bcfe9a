// The queries that search, and that KataGo does not have.

#include "queries/actions.h"

#include "engine/api/review/review.h"
#include "engine/api/swap.h"
#include "engine/base/try.h"
#include "queries/game_fields.h"
#include "render/answers.h"
#include "render/review_json.h"
#include "render/spider.h"

namespace ziggurat::queries {
namespace {

Limits stoppable(Limits limits, const Work& work) {
    limits.stop = work.stop;
    return limits;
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
                Json report{{"nodes", progress.nodes},
                            {"pv", cell_names(geometry, progress.line)},
                            {"winningMoves", cell_names(geometry, progress.winning)},
                            {"losingMoves", cell_names(geometry, progress.losing)}};
                if (const std::optional<SolverOutlook>& outlook = progress.outlook) {
                    report["likelyWinner"] = initial(outlook->likely_winner);
                    report["refutedReplies"] = outlook->refuted;
                    report["replies"] = outlook->replies;
                    report["nodesLeft"] = outlook->work_left;
                }
                return report;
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
        if (position.winner())  // A finished game has no moves.
            reply["winningMoves"] = reply["losingMoves"] = reply["unknownMoves"] = Json::array();
    }
    return reply;
}

Json inspect(const Work& work, const Position& position, Color mover) {
    const Geometry& geometry = position.geometry();
    const Analysis analysis = work.engine.analyze(position, mover, work.stop);
    const auto& [dead, captured, inferior] = analysis.fill_in;
    CellSet open = position.empty_cells();
    Json connections = Json::array();
    for (const Color color : kColors) {
        open -= dead[color] | captured[color] | inferior[color];
        for (Json& strand : strands_json(position, color, work.engine.links(position, color, work.stop)))
            connections.push_back(std::move(strand));
    }
    const bool confined = !analysis.winner && analysis.mustplay != open;
    return {{"currentPlayer", initial(mover)},
            {"result", proved_result(mover, analysis.winner)},
            {"dead", cell_names(geometry, dead[Color::Black] | dead[Color::White])},
            {"capturedByBlack", cell_names(geometry, captured[Color::Black])},
            {"capturedByWhite", cell_names(geometry, captured[Color::White])},
            {"mustPlay", confined ? Json(cell_names(geometry, analysis.mustplay)) : Json()},
            {"connections", std::move(connections)}};
}

// Null for one that the review has not reached.
Json positions_so_far(const std::vector<Stage>& stages) {
    Json positions = Json::array();
    for (const Stage& stage : stages) {
        positions.push_back(stage.winner || !stage.best_line.empty() ? position_json(stage) : Json());
        if (!positions.back().is_null()) positions.back()["node"] = stage.node;
    }
    return positions;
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
        const auto progress = [&](int done, const std::vector<Stage>& so_far) {
            if (!work.report) return;
            work.report([&] {
                return Json{
                    {"done", done}, {"total", so_far.size()}, {"positions", positions_so_far(so_far)}};
            });
        };
        const Limits limits = stoppable(review_limits(settings.own_caps, *stages), work);
        Json reply = findings_json(review_game(work.engine, *stages, limits, progress));
        reply.update(game);
        for (std::size_t i = 0; i < stages->size(); ++i) reply["positions"][i]["node"] = (*stages)[i].node;
        return reply;
    });
}

Tasks plan_inspection(Fields& fields, const Settings& settings) {
    ASSIGN_OR_RETURN(const TurnPosition turn, read_last_turn(fields, settings));
    return one_task([=](const Work& work) { return inspect(work, turn.position, turn.mover); });
}

}  // namespace ziggurat::queries
