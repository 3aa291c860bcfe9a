#include "engine/kernel/inferior/inferior_moves.h"

#include <array>
#include <optional>

#include "engine/kernel/inferior/fill_in.h"
#include "engine/kernel/inferior/neighbourhoods.h"
#include "engine/kernel/inferior/pattern_view.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

using Reason = InferiorMove::Reason;

// What the rules that are switched on say about each move, short of filling in after it.
class Critic {
  public:
    Critic(const Grid& grid, const Rules& rules, const Stones& stones, Color mover)
        : rules_(rules), mover_(mover), graphs_(grid, stones), view_(grid, stones) {}

    struct Kills {
        Cells replies;  // The opponent's stone on any of these kills the move.
        Cells rivals;   // So does the mover's.
    };
    Kills kills(Cell move) const {
        const Stones killers = graphs_.killers(move).of;
        return {rules_.vulnerable ? killers[opponent(mover_)] : Cells(),
                rules_.neighbourhood_domination ? killers[mover_] : Cells()};
    }

    // Calls `visit` with each pattern that reverses or dominates the move, and whether it is a corner's.
    template <class Visit>
    void patterns(Cell move, Visit visit) const {
        const PatternView::Site site = view_.at(move, mover_);
        const auto search = [&](const PatternIndex& index, bool corner) {
            return index.find(site.stones,
                              [&](const Pattern& pattern) { return visit(pattern, site, corner); });
        };
        if (rules_.corner_moves && search(tables_.corner_moves, true)) return;
        if (rules_.reversible) search(tables_.reversals, false);
    }

  private:
    const Rules& rules_;
    Color mover_;
    Neighbourhoods graphs_;
    PatternView view_;
    const PatternTables& tables_ = pattern_tables();
};

class Pruner {
  public:
    Pruner(const Grid& grid, const Rules& rules, const Stones& stones, Color mover, const Cells& mustplay,
           RuleCounts& counts, std::vector<InferiorMove>* reasons)
        : grid_(grid),
          rules_(rules),
          stones_(stones),
          mover_(mover),
          counts_(counts),
          reasons_(reasons),
          moves_(mustplay),
          losing_(grid.empty(stones) - mustplay) {}

    Cells run() {
        const Cells mustplay = moves_;
        const Critic critic(grid_, rules_, stones_, mover_);
        for (const Cell move : mustplay) examine(critic, move);
        if (rules_.capture_domination) prune_captured();
        prune_dominated();
        counts_.add<&Rules::inferior_moves>((mustplay - moves_).size());
        return moves_;
    }

  private:
    // The moves that dominate a given move, by the rule that says so.
    struct Betters {
        Cells by_neighbourhood;
        Cells by_corner;
        Cells all;
    };

    void prune(Cell move, Reason reason, Cell because) {
        moves_.erase(move);
        if (reasons_ != nullptr) reasons_->push_back({move, reason, because});
    }

    // Prunes a vulnerable or reversible move at once, and otherwise notes what dominates it.
    void examine(const Critic& critic, Cell move) {
        // A mover who has won already has only such moves, and must keep one.
        if ((moves_ | losing_) == Cells::of(move)) return;
        const Critic::Kills kills = critic.kills(move);
        if (kills.replies.any()) {
            counts_.add<&Rules::vulnerable>();
            prune(move, Reason::Vulnerable, kills.replies.front());
            return;
        }
        Betters& betters = betters_[index(move)];
        betters.all = betters.by_neighbourhood = kills.rivals;
        critic.patterns(move, [&](const Pattern& pattern, const PatternView::Site& site, bool corner) {
            const Cells partner = site.cells(pattern.partner);
            if (pattern.kind == Pattern::Kind::Reversible) {
                corner ? counts_.add<&Rules::corner_moves>() : counts_.add<&Rules::reversible>();
                prune(move, Reason::Reversible, partner.front());
                return true;
            }
            betters.all |= partner;
            betters.by_corner |= partner;
            return false;
        });
    }

    // A pruned move prunes no other, so each chain of dominations ends at a move that is kept or loses.
    void prune_captured() {
        for (const Cell move : moves_) {
            if (!moves_.contains(move) || moves_.without(move).empty()) continue;
            Stones after = stones_;
            after[mover_].insert(move);
            for (const Cell cell : fill_in_for(grid_, after, mover_) & moves_) {
                counts_.add<&Rules::capture_domination>();
                prune_for(cell, move);
            }
        }
    }

    void prune_dominated() {
        for (const Cell move : moves_) {
            const Betters& betters = betters_[index(move)];
            const Cells usable = betters.all & (moves_.without(move) | losing_);
            if (usable.empty()) continue;
            if (usable.intersects(betters.by_neighbourhood)) {
                counts_.add<&Rules::neighbourhood_domination>();
            } else if (usable.intersects(betters.by_corner)) {
                counts_.add<&Rules::corner_moves>();
            }
            prune_for(move, (usable.intersects(losing_) ? usable & losing_ : usable).front());
        }
    }

    // What `move` dominates, `better` does too.
    void prune_for(Cell move, Cell better) {
        prune(move, Reason::Dominated, better);
        for (const Cell other : moves_) {
            Cells& betters = betters_[index(other)].all;
            if (betters.contains(move)) betters.insert(better);
        }
    }

    const Grid& grid_;
    const Rules& rules_;
    const Stones& stones_;
    Color mover_;
    RuleCounts& counts_;
    std::vector<InferiorMove>* reasons_;
    Cells moves_;
    Cells losing_;
    std::array<Betters, kMaxCells> betters_;
};

}  // namespace

Cells useful_moves(const Grid& grid, const Rules& rules, const Stones& stones, Color mover,
                   const Cells& mustplay, RuleCounts& counts, std::vector<InferiorMove>* reasons) {
    if (!rules.inferior_moves) return mustplay;
    return Pruner(grid, rules, stones, mover, mustplay, counts, reasons).run();
}

// Which reason pruned a move is not remembered, so each move is given the cheapest reason that is enough by
// itself. Without one it was dominated, and gets the cells of all the patterns that may have said so.
void add_killers(const Grid& grid, const Rules& rules, const Stones& stones, Color mover, const Cells& moves,
                 Cells& proof) {
    if (moves.empty()) return;
    const Critic critic(grid, rules, stones, mover);
    for (const Cell move : moves) {
        const Critic::Kills kills = critic.kills(move);
        if (kills.replies.intersects(proof) || !kills.rivals.subset_of(moves)) continue;
        std::optional<Cells> enough;
        if (kills.replies.any()) enough = Cells::of(kills.replies.front());
        Cells possible;
        critic.patterns(move, [&](const Pattern& pattern, const PatternView::Site& site, bool) {
            const Cells needed = pattern.tolerates_own() ? Cells() : site.cells(pattern.region) - proof;
            possible |= needed;
            const bool settles =
                pattern.kind == Pattern::Kind::Reversible || !site.cells(pattern.partner).intersects(moves);
            if (settles && (!enough || needed.size() < enough->size())) enough = needed;
            return enough && enough->empty();
        });
        proof |= enough.value_or(possible);
    }
}

ZIGGURAT_KERNEL_END
