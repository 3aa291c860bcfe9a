// Commands that choose moves, and the clocks that pace them.

#include <spdlog/spdlog.h>

#include <limits>

#include "engine/api/time_management.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/commands/coordinates.h"
#include "gtp/commands/graphics.h"
#include "gtp/commands/handlers.h"

namespace ziggurat::gtp {
namespace {

Move choose_move(Session& session, Color mover, const Request& request, const RankingWatcher& watcher = {}) {
    const Game& game = session.game();
    const Position& position = game.position_for(mover);
    if (const std::optional<Color> winner = position.winner()) {
        // HexGui does not notice a win and goes on asking. The winner should not resign while it can move.
        const CellSet empty = position.empty_cells();
        return winner == mover && empty.any() ? Move::stone(empty.front()) : Move::resign();
    }

    MoveLimits limits = move_limits(session.options().move_caps, session.clock(), position, mover);
    limits.stop = request.stop;
    const Seconds started = steady_time();
    const Decision decision = session.engine().choose_move(
        position, mover, session.swap_rule(mover), limits,
        session.draws() ? search_painter(request, game.geometry(), mover) : watcher, game.history());
    const bool gives_up = session.options().resign && decision.winner == opponent(mover);
    const Move move = !decision.cell ? Move::swap_pieces()
                      : gives_up     ? Move::resign()
                                     : Move::stone(*decision.cell);

    spdlog::info("{} {}: {}, depth {}, {} nodes, {:.2f} s", name(mover), name(game.geometry(), move),
                 decision.winner ? fmt::format("{} wins", name(*decision.winner))
                                 : fmt::format("value {:+.3f}", decision.value),
                 decision.depth, decision.nodes, (steady_time() - started).count());
    return move;
}

std::string move_reply(Session& session, Move move) {
    return move.is_swap() && session.options().bare_swap
               ? "swap"
               : client_name(session.options().coordinates, session.game().geometry(), move);
}

absl::StatusOr<int> parse_stones(const std::string& text) {
    return parse_integer(text, 0, std::numeric_limits<int>::max());
}

std::string clock_text(const GameClock& clock, Color color) {
    const std::optional<TimeLeft>& left = clock.left(color);
    return left ? seconds_text(std::chrono::round<std::chrono::milliseconds>(left->time)) : "inf";
}

}  // namespace

Reply genmove(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    return play_own_move(session, mover, request);
}

Reply play_own_move(Session& session, Color mover, const Request& request, const RankingWatcher& watcher) {
    session.clock().start_move();
    const Move move = choose_move(session, mover, request, watcher);
    RETURN_IF_ERROR(session.game().play(mover, move));
    session.clock().finish_move(mover);
    return move_reply(session, move);
}

Reply reg_genmove(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    return move_reply(session, choose_move(session, mover, request));
}

Reply time_settings(Session& session, const Request& request) {
    TimeControl control;
    ASSIGN_OR_RETURN(control.main, parse_seconds(request.arguments[0]));
    ASSIGN_OR_RETURN(control.period, parse_seconds(request.arguments[1]));
    ASSIGN_OR_RETURN(control.period_stones, parse_stones(request.arguments[2]));
    session.set_time_control(control);
    return "";
}

// GTP's form has three arguments. benzene sets a clock with two, and asks for the time with fewer.
Reply time_left(Session& session, const Request& request) {
    const std::vector<std::string>& arguments = request.arguments;
    GameClock& clock = session.clock();
    if (arguments.empty()) {
        return "Black: " + clock_text(clock, Color::Black) + ", White: " + clock_text(clock, Color::White);
    }
    ASSIGN_OR_RETURN(const Color color, color_argument(session, request));
    if (arguments.size() == 1) return clock_text(clock, color);

    TimeLeft left;
    ASSIGN_OR_RETURN(left.time, parse_seconds(arguments[1]));
    ASSIGN_OR_RETURN(left.stones, parse_stones(arguments.size() == 3 ? arguments[2] : "0"));
    clock.set_left(color, left);
    return "";
}

}  // namespace ziggurat::gtp
