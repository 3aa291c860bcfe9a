#pragma once

#include <absl/container/flat_hash_set.h>

#include <deque>
#include <vector>

#include "engine/strategy/analysis/shape.h"
#include "engine/strategy/checker/groups.h"

namespace ziggurat {

// Known patterns in every place where they fit, from which links can be put together with no new pattern.
class Tiles {
  public:
    struct Tile {
        int part;
        Placement placement;
        CellSet support;
        CellSet touching;  // All the cells of the subgoal.
        Subgoal subgoal;
    };
    using Chain = std::vector<const Tile*>;

    Tiles(const Geometry& geometry, const CellSet& room) : geometry_(geometry), room_(room) {}

    // Does nothing if the pattern is known. Chains found earlier stay valid.
    void add(int part, const CellSet& support, const Subgoal& subgoal);

    std::vector<const Tile*> inside(const CellSet& carrier) const;

    // Some of the chains of `tiles` that lie in `carrier` and link the first two of `groups`.
    static std::vector<Chain> chains(const std::vector<const Tile*>& tiles, const Subgoal& groups,
                                     const CellSet& carrier);

  private:
    Geometry geometry_;
    CellSet room_;
    absl::flat_hash_set<PartShape> shapes_;
    std::deque<Tile> tiles_;
};

}  // namespace ziggurat
