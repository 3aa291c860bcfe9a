// Commands that report what the engine knows about the current position without search.

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/commands/handlers.h"
#include "render/answers.h"

namespace ziggurat::gtp {
namespace {

// The circuit is the same whoever is to move, but a colour that is given must be one.
absl::StatusOr<Evaluation> evaluate(Session& session, const Request& request) {
    RETURN_IF_ERROR(color_argument(session, request).status());
    return session.engine().evaluate(session.game().position(), request.stop);
}

}  // namespace

Reply compute_inferior(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    const Analysis analysis = session.engine().inferior_cells(position, mover);
    return inferior_marks(position.geometry(), analysis.fill_in, analysis.inferior, {});
}

Reply compute_fillin(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Color mover, color_argument(session, request));
    const Position& position = session.game().position();
    return inferior_marks(position.geometry(), session.engine().inferior_cells(position, mover).fill_in, {},
                          {});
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

Reply eval_resist_map(Session& session, const Request& request) {
    ASSIGN_OR_RETURN(const Evaluation evaluation, evaluate(session, request));
    double highest = 0;
    for (const CellScore& current : evaluation.currents) highest = std::max(highest, current.score);
    std::string text = "INFLUENCE";
    for (const auto& [cell, current] : evaluation.currents) {
        absl::StrAppendFormat(&text, " %s %.3f", name(session.game().geometry(), cell),
                              current > 0 ? current / highest : 0);
    }
    return text + absl::StrFormat(" TEXT Current, from none in blue to %.3f in green", highest);
}

}  // namespace ziggurat::gtp
