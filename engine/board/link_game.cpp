#include "engine/board/link_game.h"

#include "engine/board/group.h"

#include <tuple>
#include <vector>

namespace ziggurat {
namespace {

CellSet with_neighbours(const Geometry& geometry, const CellSet& cells) {
    CellSet grown = cells;
    for (const Cell cell : cells) grown |= geometry.neighbours(cell);
    return grown;
}

// An end's stones and all the cells that touch them, or an edge that they reach.
CellSet halo_of(const Position& position, Color color, const Endpoint& end) {
    const Geometry& geometry = position.geometry();
    const Cell* cell = std::get_if<Cell>(&end);
    CellSet seeds = cell != nullptr ? CellSet{*cell} : geometry.cells_along(std::get<Edge>(end));
    for (const int side : {0, 1, 0}) {
        const CellSet along = geometry.cells_along(edge_of(color, side));
        if (position.chains_from(color, seeds).intersects(along)) seeds |= along;
    }
    return seeds | with_neighbours(geometry, position.chains_from(color, seeds));
}

// A shortest path through `allowed` from one of `starts` to one of `goals`.
std::optional<CellSet> path_between(const Geometry& geometry, const CellSet& starts, const CellSet& goals,
                                    CellSet allowed) {
    std::vector<CellSet> layers{starts & allowed};
    while (!layers.back().intersects(goals)) {
        if (layers.back().empty()) return std::nullopt;
        allowed -= layers.back();
        layers.push_back(with_neighbours(geometry, layers.back()) & allowed);
    }
    CellSet path;
    for (CellSet next = goals; !layers.empty(); layers.pop_back()) {
        const Cell cell = (layers.back() & next).front();
        path.insert(cell);
        next = geometry.neighbours(cell);
    }
    return path;
}

Position tethered(const LinkGame& game) {
    ByColor<CellSet> stones;
    stones[game.linker] = game.position.stones(game.linker) | game.tethers;
    stones[opponent(game.linker)] = game.position.stones(opponent(game.linker)) - game.tethers;
    return {game.position.geometry(), stones};
}

// Adds a tether from `end` to `edge` that helps the linker as little as it can.
void add_tether(LinkGame& game, const Endpoint& end, const Endpoint& other, Edge edge) {
    const Position position = tethered(game);
    const Geometry& geometry = position.geometry();
    const CellSet halo = halo_of(position, game.linker, end);
    const CellSet along = geometry.cells_along(edge);
    if (end == Endpoint(edge) || (halo & position.stones(game.linker)).intersects(along)) return;

    const CellSet unreached = position.empty_cells() - halo;
    const CellSet in_play =
        unreached | position.chains_from(game.linker, with_neighbours(geometry, unreached));
    const CellSet apart = geometry.cells() - halo_of(position, game.linker, other);
    const CellSet taken = apart & position.occupied();
    for (const CellSet& allowed :
         {taken - with_neighbours(geometry, in_play - halo), taken, apart, geometry.cells()}) {
        if (const std::optional<CellSet> path = path_between(geometry, halo, along, allowed)) {
            game.tethers |= *path;
            return;
        }
    }
}

}  // namespace

LinkGame make_link_game(const Position& position, Color linker, Endpoint from, Endpoint to,
                        const CellSet& region) {
    LinkGame bare{.position = position, .linker = linker, .from = from, .to = to};
    for (const Endpoint& end : {from, to}) {
        const Cell* cell = std::get_if<Cell>(&end);
        if (cell != nullptr && !bare.position.color_at(*cell)) bare.position.place(linker, *cell);
    }
    bare.position.place(opponent(linker), bare.position.empty_cells() - region);

    const auto tied = [&](int side) {
        LinkGame game = bare;
        add_tether(game, from, to, edge_of(linker, side));
        add_tether(game, to, from, edge_of(linker, 1 - side));
        return game;
    };
    const auto flaws = [](const LinkGame& game) {
        return std::tuple(!as_hex(game), tethered(game).winner() == game.linker, game.tethers.size());
    };
    const LinkGame one_way = tied(0);
    const LinkGame other_way = tied(1);
    return flaws(one_way) <= flaws(other_way) ? one_way : other_way;
}

absl::StatusOr<LinkGame> link_between(const Position& position, Endpoint from, Endpoint to,
                                      const CellSet& region) {
    if (from == to) return absl::InvalidArgumentError("a link needs two different ends");
    const Color linker = holder(position, from).value_or(holder(position, to).value_or(Color::Black));
    if (holder(position, to) == opponent(linker))
        return absl::InvalidArgumentError("its ends belong to different players");
    return make_link_game(position, linker, from, to, region);
}

std::optional<Position> as_hex(const LinkGame& game) {
    const Position hex = tethered(game);
    const CellSet empty = game.position.empty_cells();
    if (hex.empty_cells() != empty || hex.winner() == game.linker) return std::nullopt;
    for (const Endpoint& end : {game.from, game.to}) {
        const CellSet gained = halo_of(hex, game.linker, end) - halo_of(game.position, game.linker, end);
        if (gained.intersects(empty)) return std::nullopt;
    }
    return hex;
}

}  // namespace ziggurat
