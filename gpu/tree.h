#pragma once

#include <cmath>
#include <cstdint>

#include "engine/types/tuning.h"
#include "gpu/board.h"
#include "gpu/fill_in.h"

namespace ziggurat::gpu {

inline constexpr int kNoNode = -1;

// Values run from -1 to 1, and are the mover's.
struct Node {
    static constexpr float kPriorUnit = 65535;

    Stones stones;
    Cells unopened;
    float own_value;
    float sum;           // Of the values of all its visits.
    float prior;         // Of the move that led here.
    float opened_prior;  // Of all its children.
    int visits;
    int parent;
    int child;  // The first, which leads to the others by `sibling`.
    int sibling;
    int cell;
    int next_cell;  // The likeliest of the unopened.
    Color mover;
    bool over;
    std::uint16_t priors[kCells];  // 0 where there is no move.

    DEVICE float value() const { return sum / static_cast<float>(visits); }
    DEVICE float prior_of(int move) const { return static_cast<float>(priors[move]) / kPriorUnit; }
};

// PUCT as in engine/kernel/search/best_first.h, but with no transpositions and no proofs. Each visit ends by
// choosing a leaf, and the next begins with what the network said of it.
class Tree {
  public:
    DEVICE void attach(Node* nodes) { nodes_ = nodes; }

    DEVICE const Node& operator[](int node) const { return nodes_[node]; }
    DEVICE const Node& root() const { return nodes_[root_]; }
    DEVICE const Node& leaf() const { return nodes_[leaf_]; }
    DEVICE int size() const { return size_; }

    DEVICE void plant(const Stones& stones, Color mover) {
        size_ = root_ = 0;
        add(stones, mover);
    }

    DEVICE int child_for(int cell) const {
        int child = root().child;
        while (child != kNoNode && nodes_[child].cell != cell) child = nodes_[child].sibling;
        return child;
    }

    // The move must have been visited.
    DEVICE void play(int cell) { root_ = child_for(cell); }

    // With no first move, PUCT chooses that too.
    DEVICE void descend(int first_move) {
        leaf_ = root_;
        for (int cell = first_move; !leaf().over; cell = kNoCell) {
            const int child = cell == kNoCell ? select(leaf()) : child_for(cell);
            if (child == kNoNode) return open(cell == kNoCell ? leaf().next_cell : cell);
            leaf_ = child;
        }
    }

    // The threads come together again for this, which is most of their work.
    DEVICE void fill_in_leaf() {
        Node& node = nodes_[leaf_];
        const Stones stones = node.stones = filled_in(node.stones);
        const bool won = stones.chain(node.mover).any();
        node.over = won || stones.chain(opponent(node.mover)).any();
        node.own_value = won ? 1 : -1;
    }

    // The value's logit, and then each cell's.
    DEVICE void back_up(const float* logits) {
        if (!leaf().over) expand(nodes_[leaf_], logits);
        float value = leaf().own_value;
        for (int node = leaf_;; node = nodes_[node].parent, value = -value) {
            nodes_[node].sum += value;
            ++nodes_[node].visits;
            if (node == root_) return;
        }
    }

  private:
    DEVICE Node& add(const Stones& stones, Color mover) {
        Node& node = nodes_[leaf_ = size_++];
        node.stones = stones;
        node.mover = mover;
        node.sum = node.opened_prior = 0;
        node.visits = 0;
        node.child = kNoNode;
        return node;
    }

    DEVICE void open(int cell) {
        const int from = leaf_;
        Node& parent = nodes_[from];
        Node& node = add(parent.stones.with(parent.mover, Cells::of(cell)), opponent(parent.mover));
        node.parent = from;
        node.cell = cell;
        node.prior = parent.prior_of(cell);
        node.sibling = parent.child;
        parent.child = leaf_;
        parent.opened_prior += node.prior;
        const Cells unopened = parent.unopened -= Cells::of(cell);

        int next = kNoCell;
        int highest = 0;
        for (int i = 0; i < kCells; ++i) {
            if (parent.priors[i] <= highest || !unopened.contains(i)) continue;
            highest = parent.priors[i];
            next = i;
        }
        parent.next_cell = next;
    }

    DEVICE static void expand(Node& node, const float* __restrict__ logits) {
        const Cells empty = node.unopened = node.stones.empty();
        const Color mover = node.mover;
        node.own_value = tanhf(logits[0] / 2);
        float weights[kCells];
        int likeliest = empty.front();
        float highest = -INFINITY;
        for (int i = 0; i < kCells; ++i) {
            weights[i] = empty.contains(i) ? logits[1 + as_seen_by(mover, i)] : -INFINITY;
            if (weights[i] > highest) likeliest = i;
            highest = fmaxf(highest, weights[i]);
        }
        node.next_cell = likeliest;
        float total = 0;
        for (float& weight : weights) total += weight = expf(weight - highest);
        for (int i = 0; i < kCells; ++i) {
            const float prior = empty.contains(i) ? fmaxf(weights[i] / total * Node::kPriorUnit, 1) : 0;
            node.priors[i] = static_cast<std::uint16_t>(prior);
        }
    }

    // No node means the next unopened move.
    DEVICE int select(const Node& node) const {
        constexpr float kExploration = Tuning{}.exploration;
        constexpr float kGrowth = Tuning{}.exploration_growth;
        constexpr float kReduction = Tuning{}.first_play_reduction;
        const auto visits = static_cast<float>(node.visits);
        const float exploration = (kExploration + kGrowth * log1pf(visits / 500)) * sqrtf(visits);
        int best = kNoNode;
        float highest = node.next_cell == kNoCell ? -INFINITY
                                                  : node.value() - kReduction * sqrtf(node.opened_prior) +
                                                        exploration * node.prior_of(node.next_cell);
        for (int child = node.child; child != kNoNode; child = nodes_[child].sibling) {
            const Node& each = nodes_[child];
            const float score = exploration * each.prior / static_cast<float>(1 + each.visits) - each.value();
            if (score >= highest) best = child;
            highest = fmaxf(highest, score);
        }
        return best;
    }

    Node* nodes_;
    int size_;
    int root_;
    int leaf_;
};

}  // namespace ziggurat::gpu
