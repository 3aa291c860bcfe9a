#pragma once

#include <optional>
#include <vector>

#include "engine/strategy/strategy.h"

// A part is the same pattern however it is shifted, turned or mirrored.
namespace ziggurat {

// A way of moving cells that keeps neighbours together.
class Placement {
  public:
    static constexpr int kTurns = 12;  // Six of them are mirrored.

    // The one with that turn that takes `from` to `to`.
    Placement(const Geometry& geometry, int turn, Cell from, Cell to);

    // Nothing if it falls off the board.
    std::optional<Cell> image(Cell cell) const;

    // These need every image to be on the board.
    CellSet image(const CellSet& cells) const;
    Subgoal image(Subgoal subgoal) const;

  private:
    Geometry geometry_;
    int turn_;
    Step shift_{};
};

// A region and its subgoal, in a form that no placement changes.
using PartShape = std::vector<std::vector<int>>;

PartShape shape_of(const Geometry& geometry, const CellSet& region, const Subgoal& subgoal);

}  // namespace ziggurat
