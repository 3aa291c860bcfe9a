#pragma once

#include <cassert>
#include <vector>

#include "engine/kernel/inferior/rich_fill_in.h"
#include "engine/kernel/resistance/circuit.h"
#include "engine/kernel/state/vc_state.h"
#include "engine/types/results.h"

ZIGGURAT_KERNEL_BEGIN

// The path that one thread walks down and back up, and the knowledge about its last position.
//
// Knowledge comes in tiers, each computed only when asked for, and in this order: play() the stone,
// fill_in(), have vcs() compute the connections, and measure() the circuit over them.
class SearchState {
  public:
    SearchState(const Context& context, std::size_t bytes, std::size_t learned_bytes)
        : context_(context), vcs_(context, path_, bytes, learned_bytes) {}

    const Context& context() const { return context_; }
    const Grid& grid() const { return context_.grid; }
    RuleCounts& counts() const { return counts_; }

    void reset(const Stones& stones);
    void play(Color color, Cell cell);
    // Any position that has all the present stones, and more.
    void push(const Stones& stones) { path_.positions[++path_.depth] = stones; }
    void undo() { --path_.depth; }
    int depth() const { return path_.depth; }
    const Stones& stones() const { return path_.positions[path_.depth]; }
    Cells empty() const { return grid().empty(stones()); }

    // Adds fill-in to the stones, and returns the cells that each player's part of it relies on.
    Stones fill_in() { return fill_in_with_reasons().carriers; }
    Filling fill_in_with_reasons();
    Cells useful_moves(Color mover, const Cells& mustplay,
                       std::vector<InferiorMove>* reasons = nullptr) const;

    VcState& vcs() { return vcs_; }

    // Measures both circuits and returns the logarithms of the resistances. The first uses the
    // connections found so far; the second only which cells touch, and needs no H-search.
    ByColor<float> measure();
    ByColor<float> measure_stones();
    const Circuit& circuit() const { return circuit_; }

  private:
    const Context& context_;
    Path path_;
    VcState vcs_;
    Graph plain_graph_;
    Circuit circuit_;
    mutable RuleCounts counts_;
};

ZIGGURAT_KERNEL_END
