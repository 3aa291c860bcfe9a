#include "tests/support/pattern_prover.h"

#include <algorithm>

namespace ziggurat {
namespace {

template <class Claim>
bool for_every_subset(Spots spots, Claim claim) {
    for (Spots subset = 0; claim(subset); subset = (subset - spots) & spots) {
        if (subset == spots) return true;
    }
    return false;
}

}  // namespace

std::vector<Spots> each_spot(Spots spots) {
    std::vector<Spots> result;
    for (; spots != 0; spots &= spots - 1) result.push_back(spots & -spots);
    return result;
}

CellSet PatternProver::cells_of(Spots spots) {
    constexpr int kMiddle = LocalGame::kBoard.columns() / 2;
    CellSet cells;
    for (; spots != 0; spots &= spots - 1) {
        const Step step = kSpotSteps[std::countr_zero(spots)];
        cells.insert(LocalGame::kBoard.cell(kMiddle + step.columns, kMiddle + step.rows));
    }
    return cells;
}

PatternProver::PatternProver(const Pattern& arrangement)
    : game_(Position(LocalGame::kBoard, {{cells_of(arrangement.own), cells_of(arrangement.other)}}),
            cells_of(arrangement.region)) {}

bool PatternProver::proves(const Pattern& pattern) {
    if (pattern.fills() == (pattern.partner != 0)) return false;
    if (pattern.other_gains != 0 && pattern.kind != Pattern::Kind::Equivalent) return false;
    switch (pattern.kind) {
        case Pattern::Kind::Inferior:
            return proves_gain(pattern, 0, pattern.own_gains);
        case Pattern::Kind::Equivalent:
            return proves_equivalence(pattern);
        case Pattern::Kind::Reversible:
            return proves_reversal(pattern);
        case Pattern::Kind::CaptureDominated:
            return proves_gain(pattern, pattern.partner, kCentre);
        case Pattern::Kind::Dominated:
            return game_.at_most(value(kCentre, 0), value(pattern.partner, 0));
    }
    return false;
}

// Wherever X wins the premise moving second, X wins after each probe moving first.
bool PatternProver::proves(const ProbeTheorem& theorem) {
    return std::ranges::all_of(each_spot(theorem.losing), [&](Spots probe) {
        return game_.at_most_with_move(value(theorem.reply, theorem.given), value(0, probe));
    });
}

// X, who has `given`, is no better off for `gain`, whichever other cells of the region X has.
bool PatternProver::proves_gain(const Pattern& pattern, Spots given, Spots gain) {
    return for_every_subset(pattern.region & ~given, [&](Spots extra) {
        return game_.at_most(value(given | extra | gain, 0), value(given | extra, 0));
    });
}

// The values are equal, and a move that wins with the gains wins without them.
bool PatternProver::proves_equivalence(const Pattern& pattern) {
    const Spots own = pattern.own_gains;
    const Spots other = pattern.other_gains;
    return game_.at_most(value(own, other), value(0, 0)) && game_.at_most(value(0, 0), value(own, other)) &&
           std::ranges::all_of(each_spot(pattern.region & ~own & ~other), [&](Spots move) {
               return game_.at_most(value(own | move, other), value(move, 0)) &&
                      game_.at_most(value(0, move), value(own, other | move));
           });
}

// If the move wins, X can give O a cell and still win, whichever other cells of the region O has.
bool PatternProver::proves_reversal(const Pattern& pattern) {
    const auto reversed_to = [&](Spots gift) {
        return game_.at_most(value(kCentre, pattern.partner), value(0, gift));
    };
    return std::ranges::any_of(each_spot(pattern.region), reversed_to) &&
           for_every_subset(pattern.region & ~kCentre, [&](Spots extra) {
               return std::ranges::any_of(each_spot(pattern.region & ~extra), [&](Spots gift) {
                   return game_.at_most_with_move(value(kCentre, extra), value(0, extra | gift));
               });
           });
}

}  // namespace ziggurat
