// Commands that report what the engine knows or can prove about the current position.

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <spdlog/spdlog.h>

#include "engine/board/notation.h"
#include "engine/text/text.h"
#include "engine/text/try.h"
#include "gtp/commands/formats.h"
#include "gtp/commands/handlers.h"

namespace ziggurat::gtp {
namespace {

absl::StatusOr<Endpoint> parse_own_endpoint(const Position& position, Color color, const std::string& word) {
    ASSIGN_OR_RETURN(const Endpoint endpoint, parse_endpoint(position.geometry(), word));
    const Cell* cell = std::get_if<Cell>(&endpoint);
    const std::optional<Color> holder =
        cell != nullptr ? position.color_at(*cell) : owner(std::get<Edge>(endpoint));
    if (holder == opponent(color))
        return absl::InvalidArgumentError(excerpt(word) + " belongs to the opponent");
    return endpoint;
}

Reply connections_between(Session& session, const Request& request, ConnectionKind kind) {
    const Position& position = session.game().position();
    ASSIGN_OR_RETURN(const Color color, color_argument(session, request));
    ASSIGN_OR_RETURN(const Endpoint from, parse_own_endpoint(position, color, request.arguments[1]));
    ASSIGN_OR_RETURN(const Endpoint to, parse_own_endpoint(position, color, request.arguments[2]));
    if (from == to) return absl::InvalidArgumentError("a connection needs two different ends");

    std::string text;
    for (Connection& connection : session.engine().connections(position, color, from, to, request.stop)) {
        if (connection.kind != kind) continue;
        // HexGui can draw the cells it asked about, but not an edge that their group touches.
        connection.from = from;
        connection.to = to;
        text += "\n" + connection_record(position.geometry(), color, connection);
    }
    return text;
}

// The circuit is the same whoever is to move, but a colour that is given must be one.
absl::StatusOr<Evaluation> evaluate(Session& session, const Request& request) {
    RETURN_IF_ERROR(color_argument(session, request).status());
    return session.engine().evaluate(session.game().position(), request.stop);
}

Limits solver_limits(const Options& options, const Request& request) {
    Limits limits{.stop = request.stop};
    if (options.solver_time > Seconds::zero()) limits.time = options.solver_time;
    return limits;
}

}  // namespace

Reply compute_inferior(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    const Analysis analysis = session.engine().inferior_cells(position, mover);
    return inferior_marks(position.geometry(), analysis.fill_in, analysis.inferior, {});
}

Reply vc_build(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    const Analysis analysis = session.engine().analyze(position, mover, request.stop);
    return inferior_marks(position.geometry(), analysis.fill_in, analysis.inferior,
                          position.empty_cells() - analysis.mustplay);
}

Reply vc_get_mustplay(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    const Analysis analysis = session.engine().analyze(position, mover, request.stop);
    return inferior_marks(position.geometry(), analysis.fill_in, {},
                          position.empty_cells() - analysis.mustplay);
}

Reply vc_between_cells_full(Session& session, const Request& request) {
    return connections_between(session, request, ConnectionKind::Full);
}

Reply vc_between_cells_semi(Session& session, const Request& request) {
    return connections_between(session, request, ConnectionKind::Semi);
}

Reply eval_resist(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Evaluation evaluation, evaluate(session, request));
    return absl::StrFormat("res %.3f rew %.3f reb %.3f", evaluation.value(Color::Black),
                           evaluation.log_resistance[Color::White], evaluation.log_resistance[Color::Black]);
}

Reply eval_resist_cells(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Evaluation evaluation, evaluate(session, request));
    return absl::StrJoin(evaluation.currents, " ", [&](std::string* text, const CellScore& current) {
        absl::StrAppendFormat(text, "%s %.3f", name(session.game().geometry(), current.cell), current.score);
    });
}

Reply dfpn_solve_state(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    const Seconds started = steady_time();
    const Solution solution =
        session.engine().solve(position, mover, solver_limits(session.options(), request));
    const std::string winner(solution.winner ? name(*solution.winner) : "empty");
    spdlog::info("{} to move: winner {}{}, {} nodes, {:.2f} s", name(mover), winner,
                 solution.move ? " by " + name(position.geometry(), *solution.move) : "", solution.nodes,
                 (steady_time() - started).count());
    return winner;
}

Reply dfpn_find_winning(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    const WinningMoves moves =
        session.engine().winning_moves(position, mover, solver_limits(session.options(), request));
    if (moves.unknown.any()) spdlog::warn("stopped with {} moves undecided", moves.unknown.size());
    return name(position.geometry(), moves.winning);
}

Reply dfpn_get_pv(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    return absl::StrJoin(session.engine().main_line(position, mover, request.stop), " ",
                         [&](std::string* text, Cell cell) { *text += name(position.geometry(), cell); });
}

Reply dfpn_clear_tt(Session& session, const Request&) {
    session.engine().clear();
    return "";
}

}  // namespace ziggurat::gtp
