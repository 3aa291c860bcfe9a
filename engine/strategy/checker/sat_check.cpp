#include "engine/strategy/checker/sat_check.h"

#include <cadical.hpp>

#include <algorithm>
#include <unordered_map>

namespace ziggurat {
namespace {

class BudgetTerminator : public CaDiCaL::Terminator {
  public:
    explicit BudgetTerminator(const Budget& budget) : budget_(budget) {}
    bool terminate() override { return budget_.interrupted(); }

  private:
    const Budget& budget_;
};

// A model chooses a cell set, and marks all that it reaches from one end without marking the other.
class LinkFormula {
  public:
    LinkFormula(const Strategy& strategy, const std::vector<const And*>& suspects) : strategy_(strategy) {
        solver_.set("quiet", 1);
        add_board();
        add_nodes();
        for (const And* suspect : suspects) solver_.add(chosen_.at(suspect));
        solver_.add(0);
    }

    absl::StatusOr<std::optional<CellSet>> solve(const Budget& budget) {
        constexpr int kSatisfiable = 10;
        constexpr int kUnsatisfiable = 20;
        BudgetTerminator terminator(budget);
        solver_.connect_terminator(&terminator);
        const int answer = solver_.solve();
        solver_.disconnect_terminator();
        if (answer == kUnsatisfiable) return std::nullopt;
        if (answer == kSatisfiable) return cells_chosen(strategy_.root);
        return absl::DeadlineExceededError("the time ran out");
    }

  private:
    static constexpr int kCells = kMaxSide * kMaxSide;

    static int owned(Cell cell) { return 1 + index(cell); }
    static int reached(const Endpoint& end) {
        const Cell* cell = std::get_if<Cell>(&end);
        return 1 + kCells + (cell != nullptr ? index(*cell) : kCells + side_of(std::get<Edge>(end)));
    }
    static int alive(std::size_t part) { return 3 + 2 * kCells + static_cast<int>(part); }

    void clause(const std::vector<int>& literals) {
        for (const int literal : literals) solver_.add(literal);
        solver_.add(0);
    }

    void add_board() {
        const Goal& goal = strategy_.goal;
        const Geometry& geometry = goal.position.geometry();
        clause({reached(goal.from)});
        clause({-reached(goal.to)});
        for (const Cell cell : goal.position.stones(goal.winner)) clause({owned(cell)});
        for (const Cell cell : geometry.cells()) {
            for (const Cell next : geometry.neighbours(cell))
                clause({-reached(cell), -owned(next), reached(next)});
        }
        for (const int side : {0, 1}) {
            const Edge edge = edge_of(goal.winner, side);
            for (const Cell cell : geometry.cells_along(edge)) {
                clause({-reached(edge), -owned(cell), reached(cell)});
                clause({-reached(cell), reached(edge)});
            }
        }
    }

    void add_nodes() {
        int variable = alive(strategy_.parts.size());
        // A node is true only below a true parent, so that a true suspect is really used.
        std::vector<std::vector<int>> users(strategy_.parts.size());
        const auto add_and = [&](const And& node) {
            const int chosen = chosen_[&node] = variable++;
            if (node.cell) clause({-chosen, owned(*node.cell)});
            for (const int part : node.parts) {
                clause({-chosen, alive(part)});
                users[part].push_back(chosen);
            }
            return chosen;
        };
        clause({add_and(strategy_.root)});
        for (std::size_t part = strategy_.parts.size(); part-- > 0;) {
            std::vector<int> some_branch{-alive(part)};
            for (const And& branch : strategy_.parts[part].branches) {
                some_branch.push_back(add_and(branch));
                clause({-some_branch.back(), alive(part)});
            }
            clause(some_branch);
            users[part].push_back(-alive(part));
            clause(users[part]);
        }
    }

    CellSet cells_chosen(const And& node) {
        CellSet cells = node.cell ? CellSet::of(*node.cell) : CellSet();
        for (const int part : node.parts) {
            cells |=
                cells_chosen(*std::ranges::find_if(strategy_.parts[part].branches, [&](const And& branch) {
                    return solver_.val(chosen_.at(&branch)) > 0;
                }));
        }
        return cells;
    }

    const Strategy& strategy_;
    CaDiCaL::Solver solver_;
    std::unordered_map<const And*, int> chosen_;
};

}  // namespace

absl::StatusOr<std::optional<CellSet>> find_unlinked_set(const Strategy& strategy,
                                                         const std::vector<const And*>& suspects,
                                                         const Budget& budget) {
    return LinkFormula(strategy, suspects).solve(budget);
}

}  // namespace ziggurat
