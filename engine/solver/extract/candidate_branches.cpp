#include "engine/solver/extract/candidate_branches.h"

#include "engine/solver/extract/simplify.h"

namespace ziggurat {

std::vector<CandidateBranch> tiled_branches(StrategyBuilder& builder, const Goal& goal) {
    std::vector<CandidateBranch> candidates;
    if (!builder.tiles()) return candidates;
    const std::vector<const Tiles::Tile*> tiles = builder.tiles()->inside(goal.position.empty_cells());
    const auto offer_from = [&](const And& start, const Goal& next) {
        const std::optional<Subgoal> groups = groups_in_play(next, builder.adjacency());
        if (!groups) return candidates.push_back({*start.cell, builder.support(start), 0, start});
        for (Tiles::Chain& chain : Tiles::chains(tiles, *groups, next.position.empty_cells())) {
            CellSet carrier = builder.support(start);
            for (const Tiles::Tile* tile : chain) carrier |= tile->support;
            candidates.push_back({*start.cell, carrier, 0, start, std::move(chain)});
        }
    };
    for (const Cell key : goal.position.empty_cells()) {
        Goal next = goal;
        next.position.place(goal.winner, key);
        And start{key};
        offer_from(start, next);
        for (const CellSet& pair : take_pairs(next, builder.adjacency()))
            start.parts.push_back(builder.pair(pair));
        if (!start.parts.empty()) offer_from(start, next);
    }
    return candidates;
}

}  // namespace ziggurat
