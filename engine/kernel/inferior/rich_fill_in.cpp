#include "engine/kernel/inferior/rich_fill_in.h"

#include <optional>

#include "engine/kernel/inferior/fill_in.h"
#include "engine/kernel/inferior/neighbourhoods.h"
#include "engine/kernel/inferior/pattern_view.h"
#include "engine/kernel/inferior/rings.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// Each step returns whether it filled anything. With `only`, the other player gains nothing but dead cells.
class Filler {
  public:
    Filler(const Grid& grid, const Rules& rules, Stones& stones, RuleCounts& counts,
           std::optional<Color> only)
        : grid_(grid), rules_(rules), stones_(stones), counts_(counts), only_(only) {}

    Filling run() {
        do {
            by_rings();
        } while (by_patterns() || by_neighbourhoods());
        return filling_;
    }

  private:
    bool may_gain(Color color) const { return only_.value_or(color) == color; }

    void by_rings() {
        const Cells empty = grid_.empty(stones_);
        if (only_) {
            fill_in_for(grid_, stones_, *only_);
        } else {
            const Stones captured = fill_in(grid_, stones_);
            for (const Color color : kColors) filling_.carriers[color] |= captured[color];
        }
        counts_.add<&Rules::fill_in>((empty - grid_.empty(stones_)).size());
    }

    bool by_neighbourhoods() {
        if (!rules_.neighbourhood_fill) return false;
        const Neighbourhoods graphs(grid_, stones_);
        const Cells empty = grid_.empty(stones_);
        Stones dead;
        Stones captured;
        for (const Cell cell : empty) {
            const Neighbourhoods::Killers killers = graphs.killers(cell);
            if (killers.dead[Color::Black] || killers.dead[Color::White]) {
                dead[killers.dead[Color::Black] ? Color::Black : Color::White].insert(cell);
                continue;
            }
            for (const Color color : kColors) {
                if (!may_gain(color)) continue;
                killers_[color][index(cell)] = killers.of[color];
                for (const Cell other : killers.of[color]) {
                    if (other < cell && killers_[color][index(other)].contains(cell))
                        captured[color] |= {cell, other};
                }
            }
        }
        // As with rings, dead cells can be filled together, and so can one player's pairs.
        if (dead != Stones{}) {
            for (const Color color : kColors) stones_[color] |= dead[color];
        } else if (captured != Stones{}) {
            const Color color = captured[Color::Black].any() ? Color::Black : Color::White;
            gain(color, captured[color], captured[color]);
        }
        counts_.add<&Rules::neighbourhood_fill>((empty - grid_.empty(stones_)).size());
        return grid_.empty(stones_) != empty;
    }

    bool by_patterns() {
        const bool mined = rules_.permanently_inferior;
        const bool corners = rules_.corner_fill && !only_;
        if (!mined && !corners) return false;
        const PatternTables& tables = pattern_tables();
        return (corners && by_patterns(tables.corner_fills)) || (mined && by_patterns(tables.fills));
    }

    bool by_patterns(const PatternIndex& patterns) {
        const Cells centres = Rings(grid_, stones_).crowded(patterns.least_neighbours());
        if (centres.empty()) return false;
        const PatternView view(grid_, stones_);
        for (const Cell cell : centres) {
            const PatternView::Site black = view.at(cell, Color::Black);
            for (const Color color : kColors) {
                const PatternView::Site site = color == Color::Black ? black : black.reversed();
                const auto fill = [&](const Pattern& pattern) {
                    apply(pattern, site, color);
                    return true;
                };
                if (may_gain(color) && patterns.find(site.stones, fill)) return true;
            }
        }
        return false;
    }

    void apply(const Pattern& pattern, const PatternView::Site& site, Color color) {
        if (pattern.kind == Pattern::Kind::Inferior) {
            counts_.add<&Rules::permanently_inferior>();
        } else {
            counts_.add<&Rules::corner_fill>();
            gain(opponent(color), site.cells(pattern.other_gains), site.cells(pattern.region));
        }
        gain(color, site.cells(pattern.own_gains), site.cells(pattern.region));
        filling_.inferior |= site.cells(pattern.own_gains | pattern.other_gains);
    }

    void gain(Color color, const Cells& cells, const Cells& carrier) {
        stones_[color] |= cells;
        filling_.carriers[color] |= carrier;
    }

    const Grid& grid_;
    const Rules& rules_;
    Stones& stones_;
    RuleCounts& counts_;
    std::optional<Color> only_;
    Filling filling_;
    ByColor<std::array<Cells, kMaxCells>> killers_;
};

}  // namespace

Filling fill_in_richly(const Grid& grid, const Rules& rules, Stones& stones, RuleCounts& counts) {
    return rules.fill_in ? Filler(grid, rules, stones, counts, std::nullopt).run() : Filling{};
}

Cells fill_in_richly_for(const Grid& grid, const Rules& rules, Stones& stones, Color color) {
    const Cells empty = grid.empty(stones);
    RuleCounts uncounted;
    if (rules.fill_in) Filler(grid, rules, stones, uncounted, color).run();
    return empty - grid.empty(stones);
}

ZIGGURAT_KERNEL_END
