#include "engine/solver/all_moves.h"

#include <algorithm>

#include "engine/base/try.h"

namespace ziggurat {
namespace {

class MoveMapper {
  public:
    MoveMapper(const PositionSolver& solver, const Position& position, Color mover, Budget& budget,
               const SolverWatcher& watcher)
        : solver_(solver),
          watcher_(watcher),
          position_(position),
          mover_(mover),
          budget_(budget),
          symmetric_(position.half_turn() == position) {
        map_.moves.unknown = position.empty_cells();
    }

    const MoveMap& map() const { return map_; }

    // Gives the position, and then each undecided move, up to that many nodes.
    absl::Status take_turns(std::uint64_t nodes) {
        if (!map_.solution.winner) {
            ASSIGN_OR_RETURN(map_.solution, solve(position_, mover_, nodes));
            if (map_.solution.winner == opponent(mover_)) map_.moves.unknown = {};
            if (map_.solution.move) mark_winning(*map_.solution.move);
        }
        for (const Cell move : map_.moves.unknown) {
            if (!map_.moves.unknown.contains(move)) continue;
            tell({move});
            const Position next = position_.with(mover_, move);
            ASSIGN_OR_RETURN(const Solution after, solve(next, opponent(mover_), nodes));
            if (after.winner == mover_) {
                mark_winning(move);
                if (map_.solution.winner) continue;
                map_.solution = {
                    .winner = mover_, .move = move, .proof = after.proof.with(move), .work = after.work};
            } else if (after.winner) {
                mark_refuted(after.proof);
            }
        }
        if (!map_.solution.winner && map_.moves.unknown.empty()) {
            map_.solution = {.winner = opponent(mover_), .proof = refutations_};
        }
        tell({});
        return absl::OkStatus();
    }

  private:
    void tell(std::vector<Cell> line) const {
        const auto& [winning, unknown, nodes] = map_.moves;
        if (!watcher_) return;
        watcher_({std::move(line), winning, position_.empty_cells() - unknown - winning, map_.solution.winner,
                  budget_.nodes(), unknown.size()});
    }

    absl::StatusOr<Solution> solve(const Position& position, Color mover, std::uint64_t nodes) {
        return solver_(position, mover, budget_.share().at_most(nodes));
    }

    void mark_winning(Cell move) {
        map_.moves.winning.insert(move);
        if (symmetric_) map_.moves.winning.insert(position_.geometry().rotated(move));
        map_.moves.unknown -= map_.moves.winning;
    }

    // A refutation also answers every move outside its proof set.
    void mark_refuted(const CellSet& proof) {
        for (const CellSet& cells : {proof, symmetric_ ? position_.geometry().rotated(proof) : proof}) {
            map_.moves.unknown &= cells;
            refutations_ |= cells;
        }
    }

    const PositionSolver& solver_;
    const SolverWatcher& watcher_;
    const Position& position_;
    Color mover_;
    Budget& budget_;
    bool symmetric_;
    MoveMap map_;
    CellSet refutations_;
};

}  // namespace

absl::StatusOr<MoveMap> map_moves(const PositionSolver& solver, const Position& position, Color mover,
                                  Budget& budget, bool may_end_early, const SolverWatcher& watcher) {
    constexpr std::uint64_t kFirstTurn = 16;
    constexpr std::uint64_t kEndlessTurn = std::uint64_t{1} << 60;
    MoveMapper mapper(solver, position, mover, budget, watcher);
    std::uint64_t nodes = may_end_early ? kFirstTurn : kEndlessTurn;
    do {
        RETURN_IF_ERROR(mapper.take_turns(nodes));
        nodes = std::min(4 * nodes, kEndlessTurn);
    } while (mapper.map().moves.unknown.any() && !budget.exhausted());
    MoveMap map = mapper.map();
    map.solution.nodes = map.moves.nodes = budget.nodes();
    return map;
}

}  // namespace ziggurat
