#pragma once

#include "engine/kernel/kernel.h"
#include "engine/kernel/state/search_state.h"

ZIGGURAT_KERNEL_BEGIN

// A SearchState, for callers outside the kernel.
class StateInspector final : public Inspector {
  public:
    explicit StateInspector(SearchState& state) : state_(state) {}

    void reset(const Position& position) override { state_.reset(stones_of(position)); }
    void play(Color color, Cell cell) override { state_.play(color, cell); }
    void undo() override { state_.undo(); }
    const RuleCounts& counts() const override { return state_.counts(); }

    Analysis analyze(Color mover, Tier tier, const Limits& limits) override;
    Evaluation evaluate(Tier tier, const Limits& limits) override;
    int connect(Color color, const Limits& limits) override;
    std::vector<VcSet> links(Color color) override;
    Routes routes(Color color, Endpoint from, Endpoint to) override;
    std::vector<Derivation> derive(Color color, const Limits& limits) override;
    std::vector<Connection> between(Color color, Endpoint from, Endpoint to, const Limits& limits) override;

  private:
    SearchState& state_;
};

ZIGGURAT_KERNEL_END
