#include "engine/solver/held_proof.h"

#include <algorithm>

namespace ziggurat {
namespace {

class Follower {
  public:
    Follower(Searcher& searcher, const Position& position, Color winner)
        : searcher_(searcher), position_(position), winner_(winner), loser_(opponent(winner)) {}

    // The empty cells that a proof needs to hold in `position`, with the loser to move; nothing if it does
    // not.
    //
    // Stones of the loser's in its way do no harm if they are dead: if fill-in finds them so once they are
    // taken off, their colour does not matter. The captures which that relied on are then needed too.
    std::optional<CellSet> cells_needed(const HeldProof& held, const Position& position) const {
        const CellSet intruders = position.stones(loser_) & (held.proof | held.stones);
        if (!held.stones.subset_of(position.stones(winner_) | intruders)) return std::nullopt;
        if (intruders.empty()) return held.proof & position.empty_cells();
        Position cleared = position;
        for (const Cell cell : intruders) cleared.remove(cell);
        const FillIn fill_in = searcher_.reduce(cleared, loser_).fill_in;
        if (!intruders.subset_of(fill_in.dead[Color::Black] | fill_in.dead[Color::White]))
            return std::nullopt;
        return (held.proof | fill_in.captured[winner_]) & position.empty_cells();
    }

    // The cells needed before the loser's last move, if the proof held until then.
    std::optional<CellSet> cells_needed_before(const HeldProof& held) const {
        if (const std::optional<CellSet> cells = cells_needed(held, position_)) return cells;
        for (const Cell last : position_.stones(loser_)) {
            Position before = position_;
            before.remove(last);
            if (const std::optional<CellSet> cells = cells_needed(held, before)) return cells;
        }
        return std::nullopt;
    }

    // The refutation of the loser's move, or of another move that works against this one too.
    std::optional<ProvedWin> refutation(const HeldProof& held) const {
        const Reduction now = searcher_.reduce(held.model, loser_);
        for (const Cell supposed : now.position.empty_cells()) {
            const Position next = now.position.with(loser_, supposed);
            const Solution known = searcher_.recall(next, winner_);
            if (!known.move) continue;

            const Reduction then = searcher_.reduce(next, winner_);
            HeldProof after = held;
            after.model = then.position;
            if (!after.model.color_at(*known.move)) after.model.place(winner_, *known.move);
            after.stones.insert(*known.move);
            after.owed |= now.fill_in.captured[winner_];
            after.proof = (known.proof | after.owed).without(*known.move);
            after.owed |= then.fill_in.captured[winner_];
            // If the cell is ours already, or dead, the move is a spare one.
            const CellSet empty = position_.empty_cells();
            const Cell move = empty.contains(*known.move) ? *known.move : spare_move(after);
            if (cells_needed(after, position_.with(winner_, move))) return ProvedWin{move, after};
        }
        return std::nullopt;
    }

    // A reply that kills the loser's stone and leaves the proof as it was. This answers vulnerable moves
    // and intrusions into captured cells.
    std::optional<ProvedWin> killer(const HeldProof& held) const {
        HeldProof wide = held;
        wide.proof |= held.owed | searcher_.reduce(held.model, loser_).fill_in.captured[winner_];
        for (const HeldProof& proof : {wide, held}) {
            for (const Cell move : proof.proof& position_.empty_cells()) {
                if (cells_needed(proof, position_.with(winner_, move))) return ProvedWin{move, held};
            }
        }
        return std::nullopt;
    }

    // The move was dismissed by a connection, which the solver finds again within the proof set.
    std::optional<ProvedWin> search(const CellSet& needed, Budget& budget, Seconds overtime) const {
        constexpr Seconds kLeastTime(0.01);
        Limits limits = budget.share(0.8);
        limits.time = std::max({limits.time.value_or(kLeastTime), kLeastTime, overtime});
        limits.nodes.reset();
        Position narrowed = position_;
        narrowed.place(loser_, position_.empty_cells() - needed);
        const Solution solution = searcher_.solve(narrowed, winner_, limits);
        if (!solution.move) return std::nullopt;
        return win_by(searcher_, narrowed, winner_, *solution.move, solution.proof);
    }

  private:
    Cell spare_move(const HeldProof& held) const {
        const CellSet empty = position_.empty_cells();
        return (empty.intersects(held.proof) ? empty & held.proof : empty).front();
    }

    Searcher& searcher_;
    const Position& position_;
    Color winner_;
    Color loser_;
};

}  // namespace

ProvedWin win_by(Searcher& searcher, const Position& position, Color winner, Cell move,
                 const CellSet& proof) {
    HeldProof held(position.with(winner, move), winner, proof.without(move));
    const Reduction searched = searcher.reduce(position, winner);
    if (!searched.position.color_at(move) && searcher.recall(position, winner).move == move) {
        held.model = searched.position.with(winner, move);
        held.owed = searched.fill_in.captured[winner];
    }
    return {move, held};
}

std::optional<ProvedWin> follow_proof(Searcher& searcher, const HeldProof& held, const Position& position,
                                      Color winner, Budget& budget, Seconds overtime) {
    if (held.model.geometry() != position.geometry()) return std::nullopt;
    const Follower follower(searcher, position, winner);
    const std::optional<CellSet> needed = follower.cells_needed_before(held);
    if (!needed) return std::nullopt;
    std::optional<ProvedWin> win = follower.refutation(held);
    if (!win) win = follower.killer(held);
    return win ? win : follower.search(*needed, budget, overtime);
}

}  // namespace ziggurat
