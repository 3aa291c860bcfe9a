// Commands that show the network, and that play the games it learns from.

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "engine/board/notation.h"
#include "engine/text/text.h"
#include "engine/text/try.h"
#include "gtp/commands/handlers.h"

namespace ziggurat::gtp {
namespace {

std::string chances_text(const Geometry& geometry, const std::vector<CellScore>& chances) {
    std::string text;
    for (const CellScore& each : chances) {
        absl::StrAppendFormat(&text, "%s%s %.3f", text.empty() ? "" : " ", name(geometry, each.cell),
                              each.score);
    }
    return text;
}

}  // namespace

Reply eval_network(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    return absl::StrFormat("%.3f", session.engine().predict(session.game().position(), mover).win_chance);
}

Reply eval_network_cells(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    return chances_text(position.geometry(), session.engine().predict(position, mover).policy);
}

Reply eval_network_labels(Session& session, const Request& request) {
    constexpr double kLeastChance = 0.01;
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    std::vector<std::string> labels;
    for (const auto& [cell, chance] : session.engine().predict(position, mover).policy) {
        if (chance >= kLeastChance)
            labels.push_back(name(position.geometry(), cell) + " " + percentage(chance));
    }
    return absl::StrJoin(labels, " ");
}

Reply genmove_lesson(Session& session, const Request& request) {
    constexpr std::uint64_t kDefaultNodes = 100;
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position position = session.game().position_for(mover);
    if (position.winner()) return absl::FailedPreconditionError("the game is over");

    const std::uint64_t nodes = session.options().move_caps.nodes;
    const Lesson lesson =
        session.engine().explore(position, mover, nodes > 0 ? nodes : kDefaultNodes, request.stop);
    if (request.stop.stop_requested()) return absl::CancelledError("interrupted before the search was done");
    const Move move = lesson.move ? Move::stone(*lesson.move) : Move::resign();
    RETURN_IF_ERROR(session.game().play(mover, move));
    const std::string policy = chances_text(position.geometry(), lesson.policy);
    return absl::StrFormat("%s %.3f %.3f %.3f%s%s", name(position.geometry(), move), lesson.value,
                           lesson.move_value, lesson.surprise, policy.empty() ? "" : " ", policy);
}

}  // namespace ziggurat::gtp
