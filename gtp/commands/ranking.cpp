// Commands that rank the moves.

#include "engine/api/swap.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/commands/graphics.h"
#include "gtp/commands/handlers.h"
#include "render/answers.h"

namespace ziggurat::gtp {
namespace {

absl::StatusOr<RankRequest> read_rank_request(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position_for(mover);
    if (request.arguments.size() == 2 && lower(request.arguments[1]) == "all") {
        ASSIGN_OR_RETURN(RankRequest all,
                         rank_request(position, mover, {}, position.geometry().cell_count()));
        all.with_poor_moves = true;
        return all;
    }
    CellSet listed;
    for (std::size_t i = 1; i < request.arguments.size(); ++i) {
        ASSIGN_OR_RETURN(const Cell cell, parse_cell(position.geometry(), request.arguments[i]));
        listed.insert(cell);
    }
    return rank_request(position, mover, listed);
}

// `show` makes the reply of the ranking. A line to be drawn on the board cannot begin with a swap.
template <class Show>
Reply rank_off_the_clock(Session& session, const Request& request, const Show& show, bool with_swap = true) {
    ASSIGN_OR_RETURN(const RankRequest asked, read_rank_request(session, request));
    const Geometry& geometry = asked.position.geometry();
    Limits limits = analysis_limits(session.options().move_caps);
    limits.stop = request.stop;
    const RankingWatcher painter = session.draws() ? search_painter(request, geometry, asked.mover) : nullptr;
    const SwapRule rule = with_swap ? session.swap_rule(asked.mover) : SwapRule::Off;
    return show(geometry, asked.mover, rank_under(rule, session.engine(), asked, limits, painter));
}

}  // namespace

Reply analyze(Session& session, const Request& request) {
    return rank_off_the_clock(session, request,
                              [](const Geometry& geometry, Color mover, const Ranking& ranking) {
                                  return absl::StrCat("\n", ranking_lines(geometry, mover, ranking));
                              });
}

Reply analyze_cells(Session& session, const Request& request) {
    return rank_off_the_clock(session, request, chance_labels);
}

Reply analyze_line(Session& session, const Request& request) {
    return rank_off_the_clock(
        session, request,
        [](const Geometry& geometry, Color, const Ranking& ranking) {
            return name(geometry, ranking.moves.front().line);
        },
        /*with_swap=*/false);
}

// An interrupt is a line too, so it overtakes the request.
Reply gogui_gfx_analyze(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const RankRequest asked, read_rank_request(session, request));
    if (!request.draw) return absl::FailedPreconditionError("there is no client to draw for");
    const Geometry& geometry = asked.position.geometry();
    const Ranking ranking = session.engine().rank(asked, {.stop = request.overtaken},
                                                  search_painter(request, geometry, asked.mover));
    request.draw(search_picture(geometry, asked.mover, ranking));
    return "";
}

}  // namespace ziggurat::gtp
