#include "engine/solver/link.h"

#include "engine/base/try.h"
#include "engine/board/link_game.h"

namespace ziggurat {

absl::StatusOr<Solution> solve_game(Solver& solver, const LinkGame& game, Color mover, Budget& budget) {
    if (const std::optional<Position> hex = as_hex(game)) return solver.search(*hex, mover, budget.share());
    Kernel& kernel = solver.kernel_for(game.position.geometry());
    // The kernel's own tables take memory only as they fill.
    const LinkRequest request{game, mover, solver.settings().memory_bytes() / 2, solver.observer()};
    return kernel.searcher(0).solve_link(request, budget.share());
}

absl::StatusOr<LinkAnswer> solve_link(Solver& solver, const LinkGame& game, Budget& budget) {
    const Color blocker = opponent(game.linker);
    LinkAnswer answer;
    ASSIGN_OR_RETURN(const Solution attacked, solve_game(solver, game, blocker, budget));
    if (!attacked.winner) return answer;
    if (attacked.winner == game.linker) return LinkAnswer{.holds = {{true, true}}, .carrier = attacked.proof};
    answer.holds[blocker] = false;

    ASSIGN_OR_RETURN(const Solution started, solve_game(solver, game, game.linker, budget));
    if (started.winner) answer.holds[game.linker] = started.winner == game.linker;
    if (started.winner != blocker) answer.block = attacked.move;
    if (started.winner == game.linker) {
        answer.carrier = started.proof;
        answer.key = started.move;
    }
    return answer;
}

}  // namespace ziggurat
