#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/kernel/cells/grid.h"
#include "engine/patterns/shapes.h"

ZIGGURAT_KERNEL_BEGIN

// Finds where the mined templates hold. There are too many to lay each on the board in every way, so the
// board is brought to them instead: the rows along an edge, around one stone, are packed into a window,
// in which a template is two masks.
class TemplateMatcher {
  public:
    explicit TemplateMatcher(const Grid& grid);

    // Calls found(end, cells) for each template on that side that needs a stone among `anchors`.
    template <class Found>
    void match(const Stones& stones, Color color, int side, const Cells& anchors, Found found) const {
        const Strip& strip = strips_[color][side];
        if (!anchors.intersects(strip.cells)) return;
        const Rows own = strip.rows_of(stones[color]);
        const Rows usable = strip.rows_of(strip.cells - stones[opponent(color)]);
        for (const Cell anchor : anchors& strip.cells) {
            const Place place = strip.places[index(anchor)];
            const Window own_here = window(own, place);
            const Window usable_here = window(usable, place);
            for (const Family& family : families_[place.height]) {
                if (!family.stones.subset_of(own_here)) continue;
                for (const Pattern& pattern : family.patterns) {
                    if (!pattern.cells.subset_of(usable_here)) continue;
                    Cells cells;
                    for (const Cell bit : pattern.cells - own_here) cells.insert(strip.cell_at(place, bit));
                    found(strip.cell_at(place, pattern.end), cells);
                }
            }
        }
    }

  private:
    static constexpr int kRows = 5;
    static constexpr int kReach = 12;  // How far along the edge a window goes on either side of its stone.
    static constexpr int kWidth = 2 * kReach + 1;

    using Window = BasicCellSet<2>;  // Bit kWidth * height + kReach + distance along the edge.
    using Rows = std::array<std::uint64_t, kRows>;

    struct Pattern {
        Window cells;  // The carrier and the end.
        Cell end;
    };
    // The patterns that need the same stones.
    struct Family {
        Window stones;
        std::vector<Pattern> patterns;
    };
    using Families = std::array<std::vector<Family>, kRows>;  // By the height of the stone in the centre.
    struct Place {
        std::uint8_t height;
        std::uint8_t along;
    };

    // The rows along one edge, turned so that it is the north edge.
    struct Strip {
        Cells cells;
        std::array<Place, kMaxCells> places{};
        int origin = 0;  // A cell's number is origin + height * height_step + along * along_step.
        int height_step = 0;
        int along_step = 0;

        Rows rows_of(const Cells& chosen) const;
        Cell cell_at(Place centre, Cell bit) const {
            const int along = centre.along + index(bit) % kWidth - kReach;
            return static_cast<Cell>(origin + index(bit) / kWidth * height_step + along * along_step);
        }
    };

    static Window window(const Rows& rows, Place centre);
    static const Families& all_families();
    static void add_pattern(Families& families, const Shape& shape, Spot anchor, bool mirrored);

    ByColor<std::array<Strip, 2>> strips_;
    const Families& families_ = all_families();
};

ZIGGURAT_KERNEL_END
