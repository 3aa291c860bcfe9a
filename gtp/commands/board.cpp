// Commands that set up the board and describe it.

#include <absl/strings/str_join.h>

#include <cmath>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/commands/coordinates.h"
#include "gtp/commands/handlers.h"
#include "render/answers.h"

namespace ziggurat::gtp {
namespace {

absl::Status play_word(Game& game, Color mover, const std::string& word,
                       Coordinates coordinates = Coordinates::Plain) {
    ASSIGN_OR_RETURN(const Move move, parse_client_move(coordinates, game.geometry(), word));
    // Clients rebuild a swapped game as a lone white stone, which must not pass for a first move.
    if (move.is_swap() && mover == Color::Black) return absl::FailedPreconditionError("only White may swap");
    return game.play(mover, move);
}

}  // namespace

absl::StatusOr<Color> color_argument(Session& session, const Request& request) {
    if (request.arguments.empty()) return session.game().to_move();
    return parse_color(request.arguments[0]);
}

Reply boardsize(Session& session, const Request& request) {
    const absl::StatusOr<Geometry> geometry = parse_geometry(absl::StrJoin(request.arguments, "x"));
    if (!geometry.ok()) return in_context("unacceptable size", geometry.status());
    session.new_game(*geometry);
    return "";
}

Reply clear_board(Session& session, const Request&) {
    session.new_game(session.game().geometry());
    return "";
}

Reply komi(Session&, const Request& request) {
    const std::string& word = request.arguments[0];
    if (double points = 0; !absl::SimpleAtod(word, &points) || !std::isfinite(points))
        return is_not(word, "a number");
    return "";
}

Reply play(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    RETURN_IF_ERROR(in_context("illegal move", play_word(session.game(), mover, request.arguments[1],
                                                         session.options().coordinates)));
    return "";
}

// The clocks run on, since some clients send the whole game like this before every move.
Reply play_game(Session& session, const Request& request) {
    Game game(session.game().geometry(), session.options().swap_meaning);
    for (std::size_t i = 0; i < request.arguments.size(); ++i) {
        const absl::Status played = play_word(game, game.to_move(), request.arguments[i]);
        if (!played.ok()) return in_context(absl::StrCat("illegal move ", i + 1), played);
    }
    session.game() = std::move(game);
    session.forget_source();
    return "";
}

Reply undo(Session& session, const Request&) {
    if (!session.game().undo()) return absl::FailedPreconditionError("cannot undo");
    return "";
}

Reply showboard(Session& session, const Request&) {
    return absl::StrCat("\n", diagram(session.game().position()));
}

Reply list_stones(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color color, color_argument(session, request));
    const Game& game = session.game();
    return name(game.geometry(), game.position().stones(color));
}

Reply all_legal_moves(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Game& game = session.game();
    std::vector<std::string> moves{name(game.geometry(), Move::resign())};
    if (game.may_swap(mover)) moves.push_back(name(game.geometry(), Move::swap_pieces()));
    for (const Cell cell : game.position_for(mover).empty_cells())
        moves.push_back(name(game.geometry(), cell));
    return absl::StrJoin(moves, " ");
}

Reply final_score(Session& session, const Request&) {
    const std::optional<Color> winner = session.game().position().winner();
    if (!winner) return absl::FailedPreconditionError("cannot score");
    return winner == Color::Black ? "B+" : "W+";
}

}  // namespace ziggurat::gtp
