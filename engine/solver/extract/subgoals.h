#pragma once

#include <span>
#include <vector>

#include "engine/strategy/checker/groups.h"

namespace ziggurat {

// Whether a part with that subgoal links the first two of `groups`, and relies on no group that they lack.
bool fits(const Subgoal& subgoal, const Subgoal& groups);

// As little of `groups` as lets each of the nodes still meet it. The less a part relies on, the more places
// it fits. The nodes must use only cells of `support`.
Subgoal least_subgoal(Subgoal groups, std::span<const And> nodes, const CellSet& support,
                      const std::vector<Or>& parts, const Adjacency& adjacency);

// The node without the parts that it meets the subgoal without.
And without_needless_parts(And node, const Subgoal& subgoal, const std::vector<Or>& parts,
                           const Adjacency& adjacency);

}  // namespace ziggurat
