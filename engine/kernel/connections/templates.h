#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/kernel/cells/grid.h"
#include "engine/kernel/connections/template_matcher.h"

ZIGGURAT_KERNEL_BEGIN

// The shapes of engine/patterns/shapes.h, laid on one board in every way that they fit.
class Templates {
  public:
    // `end` has a full to the edge on `side` if the opponent has no stone on `cells`, which include it.
    struct Placement {
        Cells cells;
        Cell end;
        std::uint8_t side;
    };

    explicit Templates(const Grid& grid);

    std::span<const Placement> ending_on(Color color, Cell cell) const {
        return templates_[color][index(cell)];
    }

    // These ladders hold only if `cell` has our stone.
    std::span<const Placement> escaping_to(Color color, Cell cell) const {
        return ladders_[color][index(cell)];
    }

    const TemplateMatcher& matcher() const { return matcher_; }

  private:
    TemplateMatcher matcher_;
    ByColor<std::array<std::vector<Placement>, kMaxCells>> templates_;
    ByColor<std::array<std::vector<Placement>, kMaxCells>> ladders_;
};

ZIGGURAT_KERNEL_END
