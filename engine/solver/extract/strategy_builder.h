#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <utility>
#include <vector>

#include "engine/solver/extract/library.h"
#include "engine/solver/extract/tiles.h"
#include "engine/strategy/checker/groups.h"

namespace ziggurat {

// The parts of a strategy while it is being made. `groups` is always the link in hand, with its ends first.
class StrategyBuilder {
  public:
    // What has been made already for a link.
    struct Stock {
        std::optional<And> full{};
        std::vector<const Library::Entry*> semis{};
    };

    explicit StrategyBuilder(const Geometry& geometry)
        : geometry_(geometry), adjacency_(adjacency_of(geometry)), library_(geometry) {}

    const Adjacency& adjacency() const { return adjacency_; }
    CellSet support(const And& node) const { return support_of(node, supports_); }

    // Starts from the nodes of another strategy, but for one part and all above it. From then on there are
    // tiles, inside `room`.
    void take_over(const Strategy& old, int dropped_part, const CellSet& room);

    const std::optional<Tiles>& tiles() const { return tiles_; }

    // Appends the tiles to the node, as parts.
    And lay(And node, const Tiles::Chain& chain);

    Stock find(const Subgoal& groups, const CellSet& carrier) const;

    // Stocks a node that meets `groups`, and returns it without any needless parts.
    And keep(const And& node, const Subgoal& groups);

    // The OR of as few of the branches as have no cell in common, as an AND with no cell.
    And unite(std::vector<And> branches, const Subgoal& groups);

    int pair(const CellSet& cells);

    // Empties the builder.
    Strategy finish(const Goal& goal, And root);

  private:
    int add(Or part, const CellSet& support);
    int copy(int part, const Placement& placement, absl::flat_hash_map<int, int>& copies);

    Geometry geometry_;
    Adjacency adjacency_;
    std::vector<Or> parts_;
    std::vector<CellSet> supports_;
    absl::flat_hash_map<std::pair<Cell, Cell>, int> pairs_;
    Library library_;
    std::optional<Tiles> tiles_;
};

}  // namespace ziggurat
