#include "gtp/commands/graphics.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "engine/base/budget.h"
#include "engine/base/text.h"
#include "engine/board/notation.h"
#include "render/answers.h"

namespace ziggurat::gtp {
namespace {

constexpr Seconds kDrawingInterval{0.2};

std::string variation(const Geometry& geometry, Color mover, const std::vector<Cell>& line) {
    std::string text = "VAR";
    for (const Cell cell : line) {
        absl::StrAppend(&text, mover == Color::Black ? " B " : " W ", name(geometry, cell));
        mover = opponent(mover);
    }
    return text;
}

std::string chance_label(Color mover, const RankedMove& move) {
    if (move.winner) return move.winner == mover ? "W" : "L";
    return percentage(move.win_chance);
}

}  // namespace

std::string chance_labels(const Geometry& geometry, Color mover, const Ranking& ranking) {
    return absl::StrJoin(ranking.moves, " ", [&](std::string* text, const RankedMove& move) {
        absl::StrAppend(text, name(geometry, move.cell), " ", chance_label(mover, move));
    });
}

std::string search_picture(const Geometry& geometry, Color mover, const Ranking& ranking) {
    const RankedMove& best = ranking.moves.front();
    const std::string outlook = !best.winner           ? percentage(best.win_chance)
                                : best.winner == mover ? "wins"
                                                       : "loses";
    return absl::StrFormat("ab\n%s\nLABEL %s\nTEXT %s %s, %d nodes: %s",
                           variation(geometry, mover, best.swap ? std::vector<Cell>() : best.line),
                           chance_labels(geometry, mover, ranking), name(mover), outlook, ranking.nodes,
                           absl::StrJoin(line_names(geometry, best), " "));
}

std::string solver_picture(const Geometry& geometry, Color mover, const SolverProgress& progress) {
    std::string labels;
    for (const Cell cell : progress.winning | progress.losing)
        absl::StrAppend(&labels, " ", name(geometry, cell), progress.winning.contains(cell) ? " W" : " L");
    std::string state = progress.winner ? std::string(name(*progress.winner)) + " wins" : "solving";
    if (progress.undecided > 0) absl::StrAppend(&state, ", ", progress.undecided, " undecided");
    return absl::StrFormat("dfpn\n%s\nLABEL%s\nTEXT %s, %d nodes", variation(geometry, mover, progress.line),
                           labels, state, progress.nodes);
}

RankingWatcher search_painter(const Request& request, const Geometry& geometry, Color mover) {
    if (!request.draw) return {};
    return [=, draw = request.draw, throttle = Throttle(kDrawingInterval)](const Ranking& ranking) mutable {
        if (throttle.due()) draw(search_picture(geometry, mover, ranking));
    };
}

SolverWatcher solver_painter(const Request& request, const Geometry& geometry, Color mover) {
    if (!request.draw) return {};
    return [=, draw = request.draw,
            throttle = Throttle(kDrawingInterval)](const SolverProgress& progress) mutable {
        if (throttle.due() || progress.line.empty()) draw(solver_picture(geometry, mover, progress));
    };
}

}  // namespace ziggurat::gtp
