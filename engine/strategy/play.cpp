#include "engine/strategy/play.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace ziggurat {
namespace {

// What a node needs in order to stay alive with the loser to move.
struct Need {
    static constexpr int kHopeless = 2;

    int moves = 0;
    std::optional<Cell> cell{};  // The move that is needed. If none is, one that makes progress.

    // A finished node is the best.
    auto rank() const { return std::pair(moves, cell.has_value()); }
};

class NeedFinder {
  public:
    NeedFinder(const Strategy& strategy, const std::vector<CellSet>& supports, const Position& position)
        : strategy_(strategy),
          supports_(supports),
          own_(position.stones(strategy.goal.winner)),
          occupied_(position.occupied()) {}

    Need of(const And& node) {
        Need need;
        if (node.cell && !own_.contains(*node.cell)) {
            need = {occupied_.contains(*node.cell) ? Need::kHopeless : 1, node.cell};
        }
        const bool unplayed = need.moves > 0;
        for (const int part : node.parts) {
            if (need.moves >= Need::kHopeless) break;
            const Need more = of(part);
            if (more.moves > 0 || (!unplayed && !need.cell)) need.cell = more.cell;
            need.moves += more.moves;
        }
        need.moves = std::min(need.moves, Need::kHopeless);
        return need;
    }

  private:
    Need of(int part) {
        const std::vector<And>& branches = strategy_.parts[part].branches;
        const CellSet stones = supports_[part] & occupied_;
        if (stones.empty()) return {0, branches.front().cell};
        if (const auto known = needs_.find(part); known != needs_.end()) return known->second;
        Need best{Need::kHopeless};
        for (const And& branch : branches) {
            best =
                std::min(best, of(branch), [](const Need& a, const Need& b) { return a.rank() < b.rank(); });
        }
        if (stones.subset_of(own_)) best.moves = 0;
        return needs_[part] = best;
    }

    const Strategy& strategy_;
    const std::vector<CellSet>& supports_;
    CellSet own_;
    CellSet occupied_;
    absl::flat_hash_map<int, Need> needs_;
};

}  // namespace

std::optional<Cell> StrategyPlayer::move(const Position& position) const {
    const Position& start = goal().position;
    if (position.geometry() != start.geometry() ||
        !start.stones(goal().winner).subset_of(position.stones(goal().winner))) {
        return std::nullopt;
    }
    const Need need = NeedFinder(strategy_, supports_, position).of(strategy_.root);
    return need.moves < Need::kHopeless ? need.cell : std::nullopt;
}

}  // namespace ziggurat
