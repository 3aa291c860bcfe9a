// Commands that prove who wins the current position.

#include <spdlog/spdlog.h>

#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/commands/graphics.h"
#include "gtp/commands/handlers.h"

namespace ziggurat::gtp {
namespace {

Limits solver_limits(const Options& options, const Request& request) {
    Limits limits{.stop = request.stop};
    if (options.solver_time > Seconds::zero()) limits.time = options.solver_time;
    return limits;
}

SolverWatcher painter_if_wanted(Session& session, const Request& request, Color mover) {
    return session.draws() ? solver_painter(request, session.game().geometry(), mover) : nullptr;
}

}  // namespace

Reply dfpn_solve_state(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    const Seconds started = steady_time();
    ASSIGN_OR_RETURN(const Solution solution,
                     session.engine().solve(position, mover, solver_limits(session.options(), request),
                                            painter_if_wanted(session, request, mover)));
    const std::string winner(solution.winner ? name(*solution.winner) : "empty");
    spdlog::info("{} to move: winner {}{}, {} nodes, {:.2f} s", name(mover), winner,
                 solution.move ? " by " + name(position.geometry(), *solution.move) : "", solution.nodes,
                 (steady_time() - started).count());
    return winner;
}

Reply dfpn_find_winning(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    ASSIGN_OR_RETURN(const MoveMap map, session.engine().solve_all_moves(
                                            position, mover, solver_limits(session.options(), request),
                                            Turns::Always, painter_if_wanted(session, request, mover)));
    const WinningMoves& moves = map.moves;
    if (moves.unknown.any()) spdlog::warn("stopped with {} moves undecided", moves.unknown.size());
    return name(position.geometry(), moves.winning);
}

Reply dfpn_get_pv(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    ASSIGN_OR_RETURN(const Solution known, session.engine().recall(position, mover));
    return name(
        position.geometry(),
        session.engine().main_line(position, mover, known, {.time = kMainLineTime, .stop = request.stop}));
}

Reply dfpn_clear_tt(Session& session, const Request&) {
    session.engine().clear();
    return "";
}

}  // namespace ziggurat::gtp
