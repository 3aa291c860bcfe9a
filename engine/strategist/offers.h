#pragma once

#include <vector>

#include "engine/strategist/workshop.h"

namespace ziggurat {

// A semi that could become a branch of the OR in hand.
struct Offer {
    Cell key{};
    CellSet carrier{};
    double cost = 0;
    And made{};            // Has the key as its cell if the branch needs no search.
    Tiles::Chain tiles{};  // The parts that `made` still lacks.
};

// Those that the workshop's tiles make, if it has any.
std::vector<Offer> tiled_offers(Workshop& workshop, const Goal& goal);

}  // namespace ziggurat
