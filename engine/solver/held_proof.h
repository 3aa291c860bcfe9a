#pragma once

#include <optional>

#include "engine/base/budget.h"
#include "engine/kernel/kernel.h"

namespace ziggurat {

// A proof that a player wins, moving second, wherever they own `stones` and the loser has nothing on
// `proof`.
struct HeldProof {
    // From a position as it stands.
    HeldProof(const Position& position, Color winner, const CellSet& proof_set)
        : stones(position.stones(winner)), proof(proof_set), model(position) {}

    CellSet stones;
    CellSet proof;
    Position model;  // Where the solver's table has it, with fill-in and with moves that were only supposed.
    CellSet owed;    // The winner's captured cells in the model, which the rest of the proof may rely on.
};

struct ProvedWin {
    Cell move;
    HeldProof after;
};

// `proof` is that of `position` with the winner to move.
ProvedWin win_by(Searcher& searcher, const Position& position, Color winner, Cell move, const CellSet& proof);

// The winner's next move by a proof held since their last, if it covers `position`.
//
// Solving each new position afresh could fail, since one stone that the proof ignored is enough to miss
// the table. So the model is followed instead, and search is the last resort. Only time or a stop can
// then prevent an answer: a node limit is no reason to let a win go. That search gets `overtime` if the
// budget has less.
std::optional<ProvedWin> follow_proof(Searcher& searcher, const HeldProof& held, const Position& position,
                                      Color winner, Budget& budget, Seconds overtime = {});

}  // namespace ziggurat
