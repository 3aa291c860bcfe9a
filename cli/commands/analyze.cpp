// `ziggurat analyze`: the ranked moves of a position.

#include <nlohmann/json.hpp>

#include <cmath>
#include <iostream>

#include "cli/common/engine_flags.h"
#include "cli/common/position_input.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "render/answers.h"

namespace ziggurat::cli {
namespace {

std::string ranking_json(const RankRequest& request, const Ranking& ranking) {
    const Geometry& geometry = request.position.geometry();
    nlohmann::ordered_json json{{"to_move", name(request.mover)},
                                {"result", proved_result(request.mover, ranking.winner)},
                                {"nodes", ranking.nodes}};
    for (const RankedMove& move : ranking.moves) {
        std::vector<std::string> line;
        for (const Cell cell : move.line) line.push_back(name(geometry, cell));
        json["moves"].push_back({{"move", name(geometry, move.cell)},
                                 {"chance", std::round(1000 * move.win_chance) / 1000},
                                 {"result", proved_result(request.mover, move.winner)},
                                 {"nodes", move.nodes},
                                 {"line", line}});
    }
    return json.dump();
}

}  // namespace

std::vector<Flag> analyze_flags() {
    return joined({position_flags(),
                   {{"only", "CELLS", "Rank these moves, and no others."},
                    {"top", "N", "Rank this many moves, or all of them. The default is 10."},
                    {"json", "", "Print one line of JSON."},
                    {"time", "SECONDS", "How long to think. With no --nodes either, 2 seconds."},
                    {"nodes", "N", "The most positions to search."}},
                   analysis_flags()});
}

absl::StatusOr<int> analyze(const CommandLine& command_line) {
    ASSIGN_OR_RETURN(const GivenPosition given, read_position(command_line));
    const Geometry& geometry = given.position.geometry();
    const absl::StatusOr<CellSet> listed = parse_cells(geometry, command_line.all("only"));
    RETURN_IF_ERROR(in_context("only", listed.status()));
    const std::string top = command_line.last("top").value_or(absl::StrCat(kRankedMoves));
    const absl::StatusOr<int> count =
        lower(top) == "all" ? geometry.cell_count() : parse_integer(top, 1, kMaxSide * kMaxSide);
    RETURN_IF_ERROR(in_context("top", count.status()));
    if (command_line.has("top") && listed->any())
        return absl::InvalidArgumentError("--top cannot go with --only");
    ASSIGN_OR_RETURN(RankRequest request, rank_request(given.position, given.mover, *listed, *count));
    request.with_poor_moves = command_line.has("top");
    ASSIGN_OR_RETURN(const Analyst analyst, open_analyst(command_line));

    const std::stop_source stop;
    const std::jthread listener = stop_on_signal(stop);
    Limits limits = analysis_limits(analyst.options.move_caps);
    limits.stop = stop.get_token();
    const Ranking ranking = analyst.engine->rank(request, limits);
    std::cout << (command_line.has("json") ? ranking_json(request, ranking)
                                           : ranking_lines(geometry, given.mover, ranking));
    std::cout << "\n";
    return 0;
}

}  // namespace ziggurat::cli
