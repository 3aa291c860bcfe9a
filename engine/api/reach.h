#pragma once

#include <span>
#include <vector>

#include "engine/board/group.h"
#include "engine/types/results.h"

// Summaries of connections.
namespace ziggurat {

// The cells and edges to which a group has a connection of one kind, by its owner's `links`. A group that
// is reached comes with all its stones and edges.
Group reach_of(const Position& position, const Endpoint& from, std::span<const VcSet> links,
               ConnectionKind kind);

// The cells that all the carriers share. None if there is no connection.
CellSet carrier_intersection(std::span<const Connection> connections);

// The cells of enough carriers to give that intersection, the smallest taken first.
CellSet greedy_union(std::vector<Connection> connections);

}  // namespace ziggurat
