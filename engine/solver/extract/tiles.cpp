#include "engine/solver/extract/tiles.h"

#include <algorithm>

namespace ziggurat {
namespace {

// Grows the group at one end, a tile at a time.
struct ChainSearch {
    static constexpr int kMostSteps = 200;

    const Tiles::Chain& candidates;
    unsigned end;
    std::vector<Tiles::Chain>& found;
    Tiles::Chain chain{};
    int steps = 0;

    void extend(const Groups& groups, const CellSet& free) {
        if (groups.linked()) return found.push_back(chain);
        const CellSet& front = std::ranges::find(groups.list, end, &Groups::Group::ends)->touching;
        for (const Tiles::Tile* tile : candidates) {
            if (!tile->support.subset_of(free)) continue;
            if (!tile->subgoal[0].subset_of(front) && !tile->subgoal[1].subset_of(front)) continue;
            Groups next = groups;
            next.meet(tile->subgoal);
            if (next.list.size() == groups.list.size() || ++steps > kMostSteps) continue;
            chain.push_back(tile);
            extend(next, free - tile->support);
            chain.pop_back();
        }
    }
};

}  // namespace

void Tiles::add(int part, const CellSet& support, const Subgoal& subgoal) {
    if (!shapes_.insert(shape_of(geometry_, support, subgoal)).second) return;
    const auto first = std::ssize(tiles_);
    for (int turn = 0; turn < Placement::kTurns; ++turn) {
        for (const Cell target : room_) {
            const Placement placement(geometry_, turn, support.front(), target);
            const bool fits = std::ranges::all_of(support, [&](Cell cell) {
                const std::optional<Cell> image = placement.image(cell);
                return image && room_.contains(*image);
            });
            if (!fits) continue;
            Tile tile{part, placement, placement.image(support), {}, placement.image(subgoal)};
            for (const CellSet& group : tile.subgoal) tile.touching |= group;
            const bool symmetric = std::any_of(tiles_.begin() + first, tiles_.end(), [&](const Tile& other) {
                return other.support == tile.support && other.touching == tile.touching;
            });
            if (!symmetric) tiles_.push_back(std::move(tile));
        }
    }
}

std::vector<const Tiles::Tile*> Tiles::inside(const CellSet& carrier) const {
    std::vector<const Tile*> found;
    for (const Tile& tile : tiles_) {
        if (tile.support.subset_of(carrier)) found.push_back(&tile);
    }
    return found;
}

std::vector<Tiles::Chain> Tiles::chains(const std::vector<const Tile*>& tiles, const Subgoal& groups,
                                        const CellSet& carrier) {
    CellSet touching;
    for (const CellSet& group : groups) touching |= group;
    Chain candidates;
    for (const Tile* tile : tiles) {
        if (tile->touching.subset_of(touching) && tile->support.subset_of(carrier))
            candidates.push_back(tile);
    }
    std::vector<Chain> found;
    for (const unsigned end : {Groups::kFrom, Groups::kTo})
        ChainSearch{candidates, end, found}.extend(Groups(groups), carrier);
    return found;
}

}  // namespace ziggurat
