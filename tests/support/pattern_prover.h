#pragma once

#include "engine/patterns/patterns.h"
#include "engine/patterns/probe_theorems.h"
#include "tests/support/local_game.h"

namespace ziggurat {

// Proves claims about one arrangement of stones and region, with Black as X.
class PatternProver {
  public:
    explicit PatternProver(const Pattern& arrangement);

    // Whether all that the engine assumes of a pattern of that kind is true. The pattern must have the
    // prover's arrangement.
    bool proves(const Pattern& pattern);

    // The prover's arrangement must be the theorem's 4-3-2.
    bool proves(const ProbeTheorem& theorem);

    // Where spots lie on the prover's board.
    static CellSet cells_of(Spots spots);

  private:
    LocalGame::Value value(Spots own, Spots other) { return game_.value(cells_of(own), cells_of(other)); }
    bool proves_gain(const Pattern& pattern, Spots given, Spots gain);
    bool proves_equivalence(const Pattern& pattern);
    bool proves_reversal(const Pattern& pattern);

    LocalGame game_;
};

inline bool holds(const Pattern& pattern) { return PatternProver(pattern).proves(pattern); }

// Each spot as a set of its own.
std::vector<Spots> each_spot(Spots spots);

}  // namespace ziggurat
