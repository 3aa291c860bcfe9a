#pragma once

#include "engine/inference/predictor.h"
#include "engine/kernel/tuning.h"
#include "engine/knowledge/line.h"
#include "engine/search/search_table.h"

ZIGGURAT_KERNEL_BEGIN

// An evaluation, and the shape of search that suits it.
class Guide {
  public:
    // What a move gets of its node's depth.
    struct Plan {
        bool wanted;      // If not, it is tried only once all others lose.
        int first_depth;  // Enough to dismiss it,
        int full_depth;   // and to accept it.
    };

    virtual ~Guide() = default;

    // Sets the node's estimate, and ranks `moves` in it. The line is at that node.
    virtual void evaluate(const Cells& moves, SearchEntry& node) = 0;

    // Whether H-search pays at a node with this depth left. If so it runs before evaluate().
    virtual bool judges(int depth) const = 0;

    virtual Plan plan(const SearchEntry& node, int index, int depth, bool root) const = 0;

    // What is taken off the score of one of the node's moves, searched with this depth left.
    virtual Score doubt(const SearchEntry& node, int index, int depth) const = 0;

    // Whether a score from a search of depth `had` can stand for one of depth `wanted`.
    virtual bool suffices(int had, int wanted) const = 0;

    // How much of a node's score is its own estimate, in sixteenths. The rest is its best move's score.
    virtual int trust() const = 0;
};

// Anshelevich's circuit, over the connections of every node. It is blind to whose turn it is, so all
// leaves must lie an even number of moves apart.
class CircuitGuide final : public Guide {
  public:
    explicit CircuitGuide(Line& line) : line_(line) {}

    void evaluate(const Cells& moves, SearchEntry& node) override;
    bool judges(int) const override { return true; }
    Plan plan(const SearchEntry& node, int index, int depth, bool root) const override;
    Score doubt(const SearchEntry&, int, int) const override { return 0; }
    bool suffices(int had, int wanted) const override {
        return had >= wanted && (had - wanted) % (2 * kPly) == 0;
    }
    int trust() const override { return 0; }

  private:
    Line& line_;
};

// The learned value and policy. A line is followed for as long as its moves are likely enough together.
class NetworkGuide final : public Guide {
  public:
    NetworkGuide(Predictor& predictor, const Tuning& tuning) : predictor_(predictor), tuning_(tuning) {}

    void evaluate(const Cells& moves, SearchEntry& node) override;
    bool judges(int depth) const override;
    Plan plan(const SearchEntry& node, int index, int depth, bool root) const override;
    Score doubt(const SearchEntry& node, int index, int depth) const override;
    bool suffices(int had, int wanted) const override { return had >= wanted; }
    int trust() const override;

  private:
    Predictor& predictor_;
    const Tuning& tuning_;
};

ZIGGURAT_KERNEL_END
