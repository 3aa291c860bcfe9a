#include "engine/strategist/offers.h"

#include "engine/strategist/simplify.h"

namespace ziggurat {

std::vector<Offer> tiled_offers(Workshop& workshop, const Goal& goal) {
    std::vector<Offer> offers;
    if (!workshop.tiles()) return offers;
    const std::vector<const Tiles::Tile*> tiles = workshop.tiles()->inside(goal.position.empty_cells());
    const auto offer_from = [&](const And& start, const Goal& next) {
        const std::optional<Subgoal> groups = groups_in_play(next, workshop.adjacency());
        if (!groups) return offers.push_back({*start.cell, workshop.support(start), 0, start});
        for (Tiles::Chain& chain : Tiles::chains(tiles, *groups, next.position.empty_cells())) {
            CellSet carrier = workshop.support(start);
            for (const Tiles::Tile* tile : chain) carrier |= tile->support;
            offers.push_back({*start.cell, carrier, 0, start, std::move(chain)});
        }
    };
    for (const Cell key : goal.position.empty_cells()) {
        Goal next = goal;
        next.position.place(goal.winner, key);
        And start{key};
        offer_from(start, next);
        for (const CellSet& pair : take_pairs(next, workshop.adjacency()))
            start.parts.push_back(workshop.pair(pair));
        if (!start.parts.empty()) offer_from(start, next);
    }
    return offers;
}

}  // namespace ziggurat
