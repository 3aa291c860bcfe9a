#pragma once

#include "engine/kernel/inference/network_inference.h"
#include "engine/kernel/search/search_table.h"
#include "engine/kernel/state/search_state.h"
#include "engine/types/tuning.h"

ZIGGURAT_KERNEL_BEGIN

// An evaluation, and the shape of search that suits it.
class Evaluator {
  public:
    // What a move gets of its node's depth.
    struct Plan {
        bool wanted;      // If not, the move is tried only once all others lose.
        int first_depth;  // Enough to dismiss the move: a late move reduction.
        int full_depth;   // Enough to accept the move.
    };

    virtual ~Evaluator() = default;

    // Sets the node's static value, and ranks `moves` in it. The state is at that node.
    virtual void evaluate(const Cells& moves, SearchEntry& node) = 0;

    // Whether H-search pays at a node with this depth left. If so, H-search runs before evaluate().
    virtual bool computes_vcs(int depth) const = 0;

    virtual Plan plan(const SearchEntry& node, int index, int depth, bool root) const = 0;

    // What is taken off the score of one of the node's moves, searched with this depth left.
    virtual Score policy_penalty(const SearchEntry& node, int index, int depth) const = 0;

    // Whether a score from a search of depth `had` can stand for one of depth `wanted`.
    virtual bool suffices(int had, int wanted) const = 0;

    // How much of a node's score is its static value, in sixteenths. The rest is its best move's score.
    virtual int static_weight() const = 0;
};

// Anshelevich's circuit, over the connections of every node. The circuit is blind to whose turn it is, so all
// leaves must lie an even number of moves apart.
class CircuitEvaluator final : public Evaluator {
  public:
    explicit CircuitEvaluator(SearchState& state) : state_(state) {}

    void evaluate(const Cells& moves, SearchEntry& node) override;
    bool computes_vcs(int) const override { return true; }
    Plan plan(const SearchEntry& node, int index, int depth, bool root) const override;
    Score policy_penalty(const SearchEntry&, int, int) const override { return 0; }
    bool suffices(int had, int wanted) const override {
        return had >= wanted && (had - wanted) % (2 * kPly) == 0;
    }
    int static_weight() const override { return 0; }

  private:
    SearchState& state_;
};

// The learned value and policy. A line is followed for as long as its moves are likely enough together.
class NetworkEvaluator final : public Evaluator {
  public:
    NetworkEvaluator(NetworkInference& inference, const Tuning& tuning)
        : inference_(inference), tuning_(tuning) {}

    void evaluate(const Cells& moves, SearchEntry& node) override;
    bool computes_vcs(int depth) const override;
    Plan plan(const SearchEntry& node, int index, int depth, bool root) const override;
    Score policy_penalty(const SearchEntry& node, int index, int depth) const override;
    bool suffices(int had, int wanted) const override { return had >= wanted; }
    int static_weight() const override;

  private:
    NetworkInference& inference_;
    const Tuning& tuning_;
};

ZIGGURAT_KERNEL_END
