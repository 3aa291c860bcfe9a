#pragma once

#include <absl/container/inlined_vector.h>

#include <vector>

#include "engine/strategy/strategy.h"

namespace ziggurat {

// Each cell's neighbours, by its index.
using Adjacency = std::vector<CellSet>;
Adjacency adjacency_of(const Geometry& geometry);

// What the winner is sure to have at some point of a strategy, whichever branches are chosen.
struct Groups {
    static constexpr unsigned kFrom = 1;
    static constexpr unsigned kTo = 2;

    // Stones and edges that are all linked. A stone on any of the cells that touch them joins them.
    struct Group {
        CellSet touching{};
        unsigned ends = 0;  // Which ends of the goal are among them.
    };

    Groups() = default;
    Groups(const Goal& goal, const Adjacency& adjacency);
    explicit Groups(const Subgoal& subgoal);

    // The group that a stone on `cell` would be part of.
    Group after(Cell cell, const Adjacency& adjacency) const;

    // The winner gets one of `cells`, but which is not known.
    void take_one_of(const CellSet& cells, const Adjacency& adjacency);

    // Whether all the groups that the subgoal relies on are here.
    bool provide(const Subgoal& subgoal) const;

    // A part meets its subgoal. That links two groups, if all that it relies on is here.
    void meet(const Subgoal& subgoal);

    // Plays the node, supposing that its parts meet their subgoals.
    void follow(const And& node, const std::vector<Or>& parts, const Adjacency& adjacency);

    bool linked() const;

    absl::InlinedVector<Group, 12> list;

  private:
    // Makes one group of `joined` and all that `belongs` picks.
    template <class Belongs>
    void join(Group joined, Belongs belongs);
};

}  // namespace ziggurat
