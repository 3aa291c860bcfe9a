#include "engine/solver/split.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <queue>
#include <utility>

#include "engine/base/try.h"

namespace ziggurat {
namespace {

// The top of the solver's tree, grown until it has leaves enough to choose from.
//
// A move matters only if those ranked before it fail, and the proof numbers say how likely that is. The
// product of those chances along a line is the chance that the proof needs its last position. The leaves
// that are opened up are those that are both likely to be needed and known to be hard.
class SplitTree {
  public:
    SplitTree(Solver& solver, Searcher& searcher, const OpenPosition& root, const Budget& budget)
        : solver_(solver), searcher_(searcher), budget_(budget) {
        nodes_.push_back({.open = root});
        leaves_.emplace(1, 0);
    }

    absl::Status grow(std::size_t leaves) {
        // Forced lines and easy positions add no leaves, so the work needs a limit of its own.
        std::size_t steps_left = 4 * leaves + 100;
        while (!leaves_.empty() && leaves_.size() < leaves && steps_left-- > 0 &&
               (nodes_.size() == 1 || !budget_.interrupted())) {
            const std::size_t number = leaves_.top().second;
            leaves_.pop();
            RETURN_IF_ERROR(open_up(number));
        }
        // Children come after their parents, so this carries results to the root.
        for (std::size_t number = nodes_.size(); number-- > 0;) {
            if (nodes_[number].opened && !budget_.interrupted()) RETURN_IF_ERROR(glance_at(nodes_[number]));
        }
        return absl::OkStatus();
    }

    bool solved() const { return nodes_[0].settled; }

    std::vector<OpenPosition> best_leaves(std::size_t count) {
        std::vector<const Node*> leaves;
        for (Node& node : nodes_) {
            node.settled = node.settled || nodes_[node.parent].settled;
            if (!node.settled && !node.opened) leaves.push_back(&node);
        }
        std::ranges::stable_sort(leaves, std::greater(), &Node::chance);
        leaves.resize(std::min(count, leaves.size()));
        std::vector<OpenPosition> positions;
        for (const Node* leaf : leaves) positions.push_back(leaf->open);
        return positions;
    }

  private:
    struct Node {
        OpenPosition open;
        std::size_t parent = 0;
        double chance = 1;
        bool opened = false;
        bool settled = false;  // Solved, or below a node that is.
    };

    // A few nodes of search, which also take in the children that are solved.
    absl::Status glance_at(Node& node) {
        constexpr std::uint64_t kGlanceNodes = 4;
        if (node.settled) return absl::OkStatus();
        const auto& [position, mover] = node.open;
        ASSIGN_OR_RETURN(Solution solution, solver_.recall(position, mover, /*ahead=*/false));
        if (!solution.winner) solution = searcher_.solve(position, mover, {.nodes = kGlanceNodes});
        if (solver_.observer()) solver_.observer()(solution.nodes);
        solver_.keep(position, mover, solution);
        node.settled = solution.winner.has_value();
        return absl::OkStatus();
    }

    absl::Status open_up(std::size_t number) {
        RETURN_IF_ERROR(glance_at(nodes_[number]));
        if (nodes_[number].settled) return absl::OkStatus();
        nodes_[number].opened = true;
        double chance = nodes_[number].chance;
        for (const OpenMove& move :
             searcher_.open_node(nodes_[number].open.position, nodes_[number].open.mover).moves) {
            ASSIGN_OR_RETURN(const Solution known, solver_.recall(move.after, move.mover, /*ahead=*/false));
            if (known.winner) continue;
            if (seen_.emplace(move.after, move.mover).second) {
                leaves_.emplace(chance * static_cast<double>(move.work + 1), nodes_.size());
                nodes_.push_back({.open = {move.after, move.mover}, .parent = number, .chance = chance});
            }
            chance *= static_cast<double>(move.disproof_number + 1) /
                      static_cast<double>(move.disproof_number + 2 + move.proof_number);
        }
        return absl::OkStatus();
    }

    Solver& solver_;
    Searcher& searcher_;
    const Budget& budget_;
    std::vector<Node> nodes_;
    std::priority_queue<std::pair<double, std::size_t>> leaves_;
    absl::flat_hash_set<std::pair<Position, Color>> seen_;
};

}  // namespace

absl::StatusOr<std::vector<OpenPosition>> split(Solver& solver, const OpenPosition& root, std::size_t count,
                                                const Budget& budget) {
    constexpr int kAttempts = 4;  // Growing a tree can solve a part of it, and leave too few leaves.
    std::vector<OpenPosition> positions;
    for (int attempt = 0; attempt < kAttempts && positions.size() < count; ++attempt) {
        SplitTree tree(solver, solver.kernel_for(root.position.geometry()).searcher(0), root, budget);
        RETURN_IF_ERROR(tree.grow(2 * count));
        positions = tree.best_leaves(count);
        if (tree.solved()) return positions;
        if (budget.interrupted()) break;
    }
    if (positions.empty()) positions.push_back(root);
    return positions;
}

}  // namespace ziggurat
