#pragma once

#include "engine/kernel/kernel.h"
#include "engine/knowledge/line.h"

ZIGGURAT_KERNEL_BEGIN

// A Line, for callers outside the kernel.
class LineStudy final : public Study {
  public:
    explicit LineStudy(Line& line) : line_(line) {}

    void reset(const Position& position) override { line_.reset(stones_of(position)); }
    void play(Color color, Cell cell) override { line_.play(color, cell); }
    void undo() override { line_.undo(); }
    const RuleCounts& counts() const override { return line_.counts(); }

    Analysis analyze(Color mover, Tier tier, const Limits& limits) override;
    Evaluation evaluate(Tier tier, const Limits& limits) override;
    int connect(Color color, const Limits& limits) override;
    std::vector<Links> links(Color color) override;
    Routes routes(Color color, Endpoint from, Endpoint to) override;
    std::vector<Derivation> derive(Color color, const Limits& limits) override;
    std::vector<Connection> between(Color color, Endpoint from, Endpoint to, const Limits& limits) override;

  private:
    Line& line_;
};

ZIGGURAT_KERNEL_END
