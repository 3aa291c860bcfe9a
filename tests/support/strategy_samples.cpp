#include "tests/support/strategy_samples.h"

#include <algorithm>
#include <set>

#include "engine/strategy/play.h"

namespace ziggurat {
namespace {

template <class Items>
auto& random_item(Items& items, Random& random) {
    return items[random() % items.size()];
}

struct NaiveJudge {
    const Strategy& strategy;
    bool elusive = true;

    CellSet support(const And& node) {
        CellSet all = node.cell ? CellSet{*node.cell} : CellSet{};
        for (const int part : node.parts) {
            CellSet cells;
            CellSet common = strategy.goal.position.geometry().cells();
            for (const And& branch : strategy.parts[part].branches) {
                const CellSet more = support(branch);
                cells |= more;
                common &= more;
            }
            elusive = elusive && common.empty() && !all.intersects(cells);
            all |= cells;
        }
        return all;
    }

    bool all_link(Position position, const And& node, std::vector<int> waiting) const {
        if (node.cell) position.place(strategy.goal.winner, *node.cell);
        waiting.insert(waiting.end(), node.parts.begin(), node.parts.end());
        if (waiting.empty()) return goal_reached(strategy.goal, position);
        const Or& part = strategy.parts[waiting.back()];
        waiting.pop_back();
        return std::ranges::all_of(part.branches,
                                   [&](const And& branch) { return all_link(position, branch, waiting); });
    }
};

struct EveryLine {
    StrategyPlayer player;
    std::set<std::pair<std::uint64_t, std::uint64_t>> won{};  // The boards fit one word.

    bool wins(const Position& position, Color mover) {
        const Goal& goal = player.goal();
        if (goal_reached(goal, position)) return true;
        if (mover == goal.winner) {
            const std::optional<Cell> move = player.move(position);
            return move && !position.color_at(*move) && wins(position.with(mover, *move), opponent(mover));
        }
        if (!won.emplace(position.stones(Color::Black).word(0), position.stones(Color::White).word(0)).second)
            return true;
        const CellSet empty = position.empty_cells();
        return empty.any() && std::ranges::all_of(empty, [&](Cell cell) {
                   return wins(position.with(mover, cell), goal.winner);
               });
    }
};

}  // namespace

Solver small_solver() { return Solver({.memory_mb = 16}); }

Strategy strategy_for(Solver& solver, const Position& position, Color mover) {
    Budget budget;
    const Color winner = solver.solve(position, mover, budget.share()).value().winner.value();
    return make_strategy(solver, {position, mover, winner}, budget).value();
}

Strategy random_strategy(Solver& solver, Geometry geometry, int empty_cells, Random& random) {
    for (;;) {
        const Position position = random_position(geometry, empty_cells, random);
        const Color mover = random_item(kColors, random);
        if (random() % 4 != 0) return strategy_for(solver, position, mover);
        const Color linker = random_item(kColors, random);
        const CellSet stones = position.stones(linker);
        if (stones.size() < 2) continue;
        const Cell from = random_cell(stones, random);
        const Endpoint to = random() % 2 == 0 ? Endpoint(edge_of(linker, static_cast<int>(random() % 2)))
                                              : random_cell(stones.without(from), random);
        Budget budget;
        const absl::StatusOr<Strategy> link =
            make_strategy(solver, {position, mover, linker, from, to}, budget);
        if (!absl::IsNotFound(link.status())) return link.value();
    }
}

Strategy mutated(Strategy strategy, Random& random) {
    Position& position = strategy.goal.position;
    const Cell cell = random_cell(position.geometry().cells(), random);
    const auto kind = strategy.parts.empty() ? 0 : random() % 7;
    if (kind == 0) {
        const std::optional<Color> old = position.color_at(cell);
        position.remove(cell);
        if (!old || random() % 2 == 0)
            position.place(old ? opponent(*old) : random_item(kColors, random), cell);
        return strategy;
    }
    const auto index = static_cast<int>(random() % strategy.parts.size());
    Or& part = strategy.parts[index];
    And& branch = random_item(part.branches, random);
    And& node = random() % 4 == 0 ? strategy.root : branch;
    if (kind == 1 && part.branches.size() > 2) {
        part.branches.erase(part.branches.begin() + (&branch - part.branches.data()));
    } else if (kind == 2 && !node.parts.empty()) {
        std::swap(random_item(node.parts, random), node.parts.back());
        node.parts.pop_back();
    } else if (kind == 3 && index > 0) {
        node.parts.push_back(static_cast<int>(random() % index));
    } else if (kind == 4 && !part.subgoal.empty()) {
        CellSet& group = random_item(part.subgoal, random);
        group = random() % 2 == 0 ? group.with(cell) : CellSet{random_cell(group, random)};
    } else if (kind == 5) {
        // An outside cell spoils only the linking.
        const CellSet spare = position.empty_cells() - support_of(strategy);
        node.cell = spare.any() ? random_cell(spare, random) : cell;
    } else {
        node.cell = cell;
    }
    return trimmed(std::move(strategy));
}

bool naively_sound(const Strategy& strategy) {
    const Goal& goal = strategy.goal;
    for (const Endpoint& end : {goal.from, goal.to}) {
        const Cell* cell = std::get_if<Cell>(&end);
        if (cell != nullptr && goal.position.color_at(*cell) != goal.winner) return false;
    }
    NaiveJudge judge{strategy};
    return judge.support(strategy.root).subset_of(goal.position.empty_cells()) && judge.elusive &&
           (!strategy.root.cell || goal.mover == goal.winner) &&
           judge.all_link(goal.position, strategy.root, {});
}

bool wins_every_line(const Strategy& strategy) {
    return EveryLine{StrategyPlayer(strategy)}.wins(strategy.goal.position, strategy.goal.mover);
}

bool goal_reached(const Goal& goal, const Position& position) {
    const auto cells_at = [&](const Endpoint& end) {
        const Cell* cell = std::get_if<Cell>(&end);
        return cell != nullptr ? CellSet{*cell} : position.geometry().cells_along(std::get<Edge>(end));
    };
    CellSet reached = position.chains_from(goal.winner, cells_at(goal.from));
    for (const int side : {0, 1, 0}) {
        const CellSet along = cells_at(edge_of(goal.winner, side));
        if (reached.intersects(along)) reached |= position.chains_from(goal.winner, along);
    }
    return reached.intersects(cells_at(goal.to));
}

}  // namespace ziggurat
