#include "engine/kernel/connections/template_matcher.h"

#include <algorithm>
#include <cstdlib>

#include "engine/base/forever.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

bool touch(Spot a, Spot b) {
    const int rise = std::abs(a.height - b.height);
    return rise <= 1 && std::abs(a.along - b.along) == 2 - rise;
}

// Any stone of the end's chain can be the end instead.
std::vector<Shape> with_each_end(const Shape& shape) {
    std::vector<Shape> shapes{shape};
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        for (std::size_t j = 0; j < shape.stones.size(); ++j) {
            Shape other = shapes[i];
            std::swap(other.end, other.stones[j]);
            if (touch(other.end, shapes[i].end) && std::ranges::count(shapes, other.end, &Shape::end) == 0) {
                shapes.push_back(other);
            }
        }
    }
    return shapes;
}

}  // namespace

TemplateMatcher::TemplateMatcher(const Grid& grid) {
    const Geometry& geometry = grid.geometry();
    for (const Color color : kColors) {
        const bool black = color == Color::Black;
        for (const int side : {0, 1}) {
            Strip& strip = strips_[color][side];
            const int sign = side == 0 ? 1 : -1;
            strip.origin = side * (geometry.cell_count() - 1);
            strip.height_step = sign * (black ? geometry.columns() : 1);
            strip.along_step = sign * (black ? 1 : geometry.columns());
            for (const Cell cell : grid.all()) {
                const Cell turned = side == 0 ? cell : geometry.rotated(cell);
                const int height = black ? geometry.row(turned) : geometry.column(turned);
                const int along = black ? geometry.column(turned) : geometry.row(turned);
                strip.places[index(cell)] = {static_cast<std::uint8_t>(height),
                                             static_cast<std::uint8_t>(along)};
                if (height < kRows) strip.cells.insert(cell);
            }
        }
    }
}

const TemplateMatcher::Families& TemplateMatcher::all_families() {
    static const Families& all = forever([] {
        Families families;
        for (const Shape& mined : mined_templates()) {
            for (const Shape& shape : with_each_end(mined)) {
                for (const Spot anchor : shape.stones) {
                    add_pattern(families, shape, anchor, false);
                    add_pattern(families, shape, anchor, true);
                }
            }
        }
        return families;
    }());
    return all;
}

void TemplateMatcher::add_pattern(Families& families, const Shape& shape, Spot anchor, bool mirrored) {
    const auto bit_of = [&](Spot spot) {
        const int half_cells = mirrored ? anchor.along - spot.along : spot.along - anchor.along;
        const int along = (half_cells - (spot.height - anchor.height)) / 2;
        assert(spot.height < kRows && std::abs(along) <= kReach);
        return static_cast<Cell>(kWidth * spot.height + kReach + along);
    };
    Window stones;
    for (const Spot spot : shape.stones) stones.insert(bit_of(spot));
    Pattern pattern{.cells = {bit_of(shape.end)}, .end = bit_of(shape.end)};
    for (const Spot spot : shape.carrier) pattern.cells.insert(bit_of(spot));

    std::vector<Family>& row = families[anchor.height];
    auto family = std::ranges::find(row, stones, &Family::stones);
    if (family == row.end()) family = row.insert(family, {stones, {}});
    family->patterns.push_back(pattern);
}

TemplateMatcher::Rows TemplateMatcher::Strip::rows_of(const Cells& chosen) const {
    Rows rows{};
    for (const Cell cell : chosen& cells) {
        const Place place = places[index(cell)];
        rows[place.height] |= std::uint64_t{1} << (kReach + place.along);
    }
    return rows;
}

TemplateMatcher::Window TemplateMatcher::window(const Rows& rows, Place centre) {
    Window bits;
    for (int height = kRows - 1; height >= 0; --height) {
        bits = bits << kWidth;
        bits.word(0) |= rows[height] >> centre.along & ((std::uint64_t{1} << kWidth) - 1);
    }
    return bits;
}

ZIGGURAT_KERNEL_END
