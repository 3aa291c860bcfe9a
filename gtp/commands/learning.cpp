// Commands that show the network.

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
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

}  // namespace ziggurat::gtp
