// `ziggurat analyze`: the ranked moves of a position.

#include <nlohmann/json.hpp>

#include <cmath>
#include <iostream>

#include "cli/common/batch.h"
#include "cli/common/engine_flags.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/api/swap.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "render/answers.h"

namespace ziggurat::cli {
namespace {

std::string ranking_json(const BatchLine& question, const Ranking& ranking) {
    const auto& [position, mover, swap] = question.given;
    nlohmann::ordered_json json;
    if (question.number > 0) json["line"] = question.number;
    json["to_move"] = name(mover);
    json["result"] = proved_result(mover, ranking.winner);
    json["nodes"] = ranking.nodes;
    for (const RankedMove& move : ranking.moves) {
        json["moves"].push_back({{"move", move_name(position.geometry(), move)},
                                 {"chance", std::round(1000 * move.win_chance) / 1000},
                                 {"result", proved_result(mover, move.winner)},
                                 {"nodes", move.nodes},
                                 {"line", line_names(position.geometry(), move)}});
    }
    return json.dump();
}

std::string ranking_text(const BatchLine& question, const Ranking& ranking) {
    return (question.number > 0 ? absl::StrCat("# line ", question.number, "\n") : "") +
           ranking_lines(question.given.position.geometry(), question.given.mover, ranking);
}

absl::StatusOr<RankRequest> read_rank_request(const CommandLine& command_line, const GivenPosition& given) {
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
    return request;
}

absl::StatusOr<std::vector<BatchLine>> read_questions(const CommandLine& command_line) {
    if (command_line.has("batch")) return read_batch(command_line);
    ASSIGN_OR_RETURN(const GivenPosition given, read_position(command_line));
    return std::vector<BatchLine>{{0, given}};
}

}  // namespace

std::vector<Flag> analyze_flags() {
    return joined(
        {position_flags(),
         {{"only", "CELLS", "Rank these moves, and no others."},
          {"top", "N", "Rank this many moves, or all of them. The default is 10."},
          {"batch", "FILE", "Rank a position for each line of the file, or of stdin for -."},
          {"allow-swap", "0|1", "Rank by the swap rule.", "1"},
          {"json", "", "Print a line of JSON for each position."},
          {"time", "SECONDS", "How long to think about a position. With no --nodes either, 2 seconds."},
          {"nodes", "N", "The most positions to search."}},
         analysis_flags()});
}

absl::StatusOr<int> analyze(const CommandLine& command_line) {
    ASSIGN_OR_RETURN(const std::vector<BatchLine> questions, read_questions(command_line));
    for (const auto& [number, given] : questions) {
        const absl::Status status = read_rank_request(command_line, given).status();
        RETURN_IF_ERROR(number > 0 ? in_context(absl::StrCat("line ", number), status) : status);
    }
    ASSIGN_OR_RETURN(const Analyst analyst, open_analyst(command_line));

    const std::stop_source stop;
    const std::jthread listener = stop_on_signal(stop);
    Limits limits = analysis_limits(analyst.options.move_caps);
    limits.stop = stop.get_token();
    for (const BatchLine& question : questions) {
        if (&question != questions.data() && stop.stop_requested()) return signal_exit_code();
        analyst.engine->clear();  // So that no answer depends on the lines before it.
        const Ranking ranking =
            rank_under(analyst.options.allow_swap ? question.given.swap : SwapRule::Off, *analyst.engine,
                       *read_rank_request(command_line, question.given), limits);
        std::cout << (command_line.has("json") ? ranking_json : ranking_text)(question, ranking) << std::endl;
        if (!std::cout) break;
    }
    return 0;
}

}  // namespace ziggurat::cli
