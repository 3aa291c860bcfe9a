// The usual query: the best moves of some turns of a game.

#include <algorithm>
#include <cmath>

#include "engine/api/review/stage.h"
#include "engine/api/swap.h"
#include "engine/base/try.h"
#include "queries/actions.h"
#include "queries/game_fields.h"
#include "render/answers.h"

namespace ziggurat::queries {
namespace {

double millionths(double chance) { return std::round(1e6 * chance) / 1e6; }

// Moves are restricted at the root alone, whatever the depth.
absl::Status restrict_moves(Fields& fields, const char* name, bool allows, const Geometry& geometry,
                            ByColor<CellSet>& allowed) {
    return fields.for_each(name, [&](const Json& item) -> absl::Status {
        if (!item.is_object()) return absl::InvalidArgumentError("expected an object with player and moves");
        Fields inner(item);
        ASSIGN_OR_RETURN(const Color player, inner.required("player", as_color));
        ASSIGN_OR_RETURN(const CellSet cells, inner.required("moves", as_cells(geometry)));
        allowed[player] = allows ? allowed[player] & cells : allowed[player] - cells;
        return absl::OkStatus();
    });
}

Json ranking_reply(const TurnPosition& turn, const Ranking& ranking, double chance) {
    const Geometry& geometry = turn.position.geometry();
    Json moves = Json::array();
    std::uint64_t visits = 0;
    for (const RankedMove& move : ranking.moves) {
        visits += move.swap ? 0 : move.nodes;
        moves.push_back({{"move", move_name(geometry, move)},
                         {"order", moves.size()},
                         {"visits", move.nodes},
                         {"winrate", millionths(move.win_chance)},
                         {"prior", millionths(move.prior)},
                         {"result", proved_result(turn.mover, move.winner)},
                         {"pv", line_names(geometry, move)}});
    }
    const Json root{{"currentPlayer", initial(turn.mover)},
                    {"visits", visits},
                    {"nodes", ranking.nodes},
                    {"winrate", millionths(chance)},
                    {"result", proved_result(turn.mover, ranking.winner)}};
    return {{"moveInfos", std::move(moves)}, {"rootInfo", root}};
}

// In row order, with -1 where there is a stone, and then the pass.
Json policy_list(const Geometry& geometry, const Prediction& glance) {
    std::vector<double> policy(geometry.cell_count(), -1);
    for (const auto& [cell, chance] : glance.policy) policy[index(cell)] = chance;
    policy.push_back(0);
    return policy;
}

Json analyze(const Work& work, const TurnPosition& turn, const CellSet& allowed, Limits limits,
             bool with_policy) {
    limits.stop = work.stop;
    const auto reply_of = [&](const Ranking& ranking) {
        return ranking_reply(turn, ranking, ranking.moves.front().win_chance);
    };
    RankingWatcher watcher;
    if (work.report) watcher = [&](const Ranking& so_far) { work.report([&] { return reply_of(so_far); }); };
    const std::optional<RankRequest> request = survey_request(turn.position, turn.mover, allowed);
    Json reply;
    if (request) {
        reply = reply_of(rank_under(turn.swap, work.engine, *request, limits, watcher, &Engine::survey));
    } else {
        const double chance = work.engine.glance(turn.position, turn.mover).win_chance;
        Ranking none;
        if (chance == 0 || chance == 1) none.winner = chance == 1 ? turn.mover : opponent(turn.mover);
        if (none.winner && turn.swap == SwapRule::WeMaySwap && !turn.position.winner())
            none.winner = Color::White;
        reply =
            ranking_reply(turn, none, none.winner ? static_cast<double>(none.winner == turn.mover) : chance);
    }
    if (with_policy)
        reply["policy"] =
            policy_list(turn.position.geometry(), work.engine.glance(turn.position, turn.mover));
    return reply;
}

}  // namespace

Tasks plan_analysis(Fields& fields, const Settings& settings) {
    ASSIGN_OR_RETURN(const std::vector<TurnPosition> turns, read_turns(fields, settings.allow_swap));
    const Geometry& geometry = turns.front().position.geometry();
    ByColor<CellSet> allowed{{geometry.cells(), geometry.cells()}};
    RETURN_IF_ERROR(restrict_moves(fields, "allowMoves", true, geometry, allowed));
    RETURN_IF_ERROR(restrict_moves(fields, "avoidMoves", false, geometry, allowed));
    bool with_policy = false;
    RETURN_IF_ERROR(fields.read("includePolicy", with_policy, as_bool));

    std::vector<Task> tasks;
    const auto add = [&](std::int64_t number) {
        const auto run = [=, turn = turns[number], limits = settings.limits](const Work& work) {
            return analyze(work, turn, allowed[turn.mover], limits, with_policy);
        };
        tasks.push_back({run, static_cast<int>(number)});
    };
    if (fields.find("analyzeTurns") == nullptr) add(std::ssize(turns) - 1);
    RETURN_IF_ERROR(fields.for_each("analyzeTurns", [&](const Json& item) -> absl::Status {
        if (tasks.size() == kMostStages)
            return absl::OutOfRangeError(absl::StrCat("the limit is ", kMostStages, " turns"));
        ASSIGN_OR_RETURN(const std::int64_t number, as_integer(0, std::ssize(turns) - 1)(item));
        add(number);
        return absl::OkStatus();
    }));
    if (tasks.empty()) return absl::InvalidArgumentError("analyzeTurns: the list is empty");
    return tasks;
}

}  // namespace ziggurat::queries
