#include "engine/api/reach.h"

#include <algorithm>

namespace ziggurat {

Group reach_of(const Position& position, const Endpoint& from, std::span<const VcSet> links,
               ConnectionKind kind) {
    const Geometry& geometry = position.geometry();
    const Group own = group_at(position, from);
    Group reached;
    for (const VcSet& link : links) {
        if (own.contains(link.from) == own.contains(link.to)) continue;
        if (kind == ConnectionKind::Full ? link.fulls.empty() : link.semis.empty()) continue;
        const Endpoint other = own.contains(link.from) ? link.to : link.from;
        const Group group = group_at(position, other);
        reached.stones |= holder(position, other) ? group.stones : CellSet{std::get<Cell>(other)};
        std::ranges::copy(group.edges, std::back_inserter(reached.edges));
    }
    if (kind == ConnectionKind::Full) {
        CellSet touching;
        for (const Cell stone : own.stones) touching |= geometry.neighbours(stone);
        for (const Edge edge : own.edges) touching |= geometry.cells_along(edge);
        reached.stones |= touching & position.empty_cells();
    }
    return reached;
}

CellSet carrier_intersection(std::span<const Connection> connections) {
    CellSet shared = connections.empty() ? CellSet() : connections.front().carrier;
    for (const Connection& connection : connections) shared &= connection.carrier;
    return shared;
}

CellSet greedy_union(std::vector<Connection> connections) {
    if (connections.empty()) return {};
    std::ranges::stable_sort(connections, {}, [](const Connection& each) { return each.carrier.size(); });
    CellSet shared = connections.front().carrier;
    CellSet cells = shared;
    for (const Connection& connection : connections) {
        if (shared.subset_of(connection.carrier)) continue;
        shared &= connection.carrier;
        cells |= connection.carrier;
    }
    return cells;
}

}  // namespace ziggurat
