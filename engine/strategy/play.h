#pragma once

#include <optional>
#include <vector>

#include "engine/strategy/strategy.h"

namespace ziggurat {

// Plays a strategy that the checker has accepted. It looks only at the stones, so it needs no history, and
// moves may come in any order or be taken back.
class StrategyPlayer {
  public:
    explicit StrategyPlayer(Strategy strategy)
        : strategy_(std::move(strategy)), supports_(part_supports(strategy_)) {}

    const Goal& goal() const { return strategy_.goal; }

    // The winner's move. Nothing if the strategy does not cover the position, or has been played out.
    std::optional<Cell> move(const Position& position) const;

  private:
    Strategy strategy_;
    std::vector<CellSet> supports_;
};

}  // namespace ziggurat
