#include "engine/board/group.h"

#include <algorithm>

namespace ziggurat {

bool Group::contains(const Endpoint& end) const {
    const Cell* cell = std::get_if<Cell>(&end);
    return cell != nullptr ? stones.contains(*cell) : std::ranges::count(edges, std::get<Edge>(end)) > 0;
}

std::optional<Color> holder(const Position& position, const Endpoint& end) {
    const Cell* cell = std::get_if<Cell>(&end);
    return cell != nullptr ? position.color_at(*cell) : owner(std::get<Edge>(end));
}

Group group_at(const Position& position, const Endpoint& end) {
    const std::optional<Color> color = holder(position, end);
    if (!color) return {};
    Group group;
    if (const Cell* cell = std::get_if<Cell>(&end)) group.stones = position.chains_from(*color, {*cell});
    // The first side comes twice, since the stones along the second may lead to it.
    for (const int side : {0, 1, 0}) {
        const Edge edge = edge_of(*color, side);
        const CellSet along = position.geometry().cells_along(edge);
        if (group.contains(edge) || (end != Endpoint(edge) && !group.stones.intersects(along))) continue;
        group.edges.push_back(edge);
        group.stones |= position.chains_from(*color, along);
    }
    return group;
}

std::vector<Cell> winning_chain(const Position& position) {
    const std::optional<Color> winner = position.winner();
    if (!winner) return {};
    const Geometry& geometry = position.geometry();
    // The stones within each number of steps of the far edge.
    std::vector<CellSet> within{position.stones(*winner) & geometry.cells_along(edge_of(*winner, 1))};
    CellSet next = geometry.cells_along(edge_of(*winner, 0));
    while ((within.back() & next).empty()) {
        CellSet reached = within.back();
        for (const Cell cell : within.back()) reached |= geometry.neighbours(cell);
        within.push_back(reached & position.stones(*winner));
    }
    std::vector<Cell> chain;
    for (; !within.empty(); within.pop_back()) {
        chain.push_back((within.back() & next).front());
        next = geometry.neighbours(chain.back());
    }
    return chain;
}

}  // namespace ziggurat
