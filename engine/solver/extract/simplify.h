#pragma once

#include <optional>
#include <vector>

#include "engine/strategy/checker/groups.h"

// Steps that make a link smaller without search. The link may use all the empty cells of its goal's position.
namespace ziggurat {

// Gives the loser the dead cells, and the winner each pair of cells of which either does the work of both.
// Returns those pairs.
std::vector<CellSet> take_pairs(Goal& goal, const Adjacency& adjacency);

// All the groups that can help, with the ends first. Nothing if the ends are linked.
std::optional<Subgoal> groups_in_play(const Goal& goal, const Adjacency& adjacency);

// If every way from one end to the other passes one group, the cells before it.
std::optional<CellSet> cells_before_a_cut(const Subgoal& groups, const CellSet& carrier,
                                          const Adjacency& adjacency);

}  // namespace ziggurat
