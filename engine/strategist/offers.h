#pragma once

#include <vector>

#include "engine/strategist/workshop.h"

namespace ziggurat {

// A way for the winner to start a link.
struct Offer {
    Cell key{};
    CellSet carrier{};
    double cost = 0;
    And made{};            // Its node, with the key as its cell if that needs no search,
    Tiles::Chain tiles{};  // but for these, which are still to be laid.
};

// Those that the workshop's tiles make, if it has any.
std::vector<Offer> tiled_offers(Workshop& workshop, const Goal& goal);

}  // namespace ziggurat
