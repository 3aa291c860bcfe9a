#pragma once

#include <vector>

#include "engine/solver/extract/strategy_builder.h"

namespace ziggurat {

// A semi that could become a branch of the OR in hand.
struct CandidateBranch {
    Cell key{};
    CellSet carrier{};
    double cost = 0;
    And made{};            // Has the key as its cell if the branch needs no search.
    Tiles::Chain tiles{};  // The parts that `made` still lacks.
};

// Those that the builder's tiles make, if it has any.
std::vector<CandidateBranch> tiled_branches(StrategyBuilder& builder, const Goal& goal);

}  // namespace ziggurat
