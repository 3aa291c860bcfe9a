#include "engine/patterns/patterns.h"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <limits>

#include "engine/base/forever.h"

namespace ziggurat {
namespace {

struct Drawing {
    Pattern::Kind kind;
    std::string_view picture;
};

using enum Pattern::Kind;

// The corner is drawn as a1's, with the north edge above and the west edge to the left.
constexpr Drawing kCornerDrawings[]{
    // In the empty corner b3 dominates a3, and c2 dominates the other six cells.
    {Dominated, " X X X X X/O . . . ./ O . . ./  O * !/   O"},
    {CaptureDominated, " X X X X X/O * . . ./ O . . !/  O . ./   O"},
    {CaptureDominated, " X X X X X/O . * . ./ O . . !/  O . ./   O"},
    {CaptureDominated, " X X X X X/O . . * ./ O . . !/  O . ./   O"},
    {CaptureDominated, " X X X X X/O . . . */ O . . !/  O . ./   O"},
    {CaptureDominated, " X X X X X/O . . . ./ O * . !/  O . ./   O"},
    {CaptureDominated, " X X X X X/O . . . ./ O . * !/  O . ./   O"},
    // Against the 4-3-2 of a3, c2 dominates the probes a1, c1, a2 and b2.
    {Dominated, " O O O O O/X * . . ./ X . . !/  X O ."},
    {Dominated, " O O O O O/X . . * ./ X . . !/  X O ."},
    {Dominated, " O O O O O/X . . . ./ X * . !/  X O ."},
    {Dominated, " O O O O O/X . . . ./ X . * !/  X O ."},
    // Against the 4-3-2 of b3, c2 reverses every other probe.
    {Reversible, " O O O O O/X * . . ./ X . . !/  X . O/   X"},
    {Reversible, " O O O O O/X . * . ./ X . . !/  X . O/   X"},
    {Reversible, " O O O O O/X . . * ./ X . . !/  X . O/   X"},
    {Reversible, " O O O O O/X . . . */ X . . !/  X . O/   X"},
    {Reversible, " O O O O O/X . . . ./ X * . !/  X . O/   X"},
    {Reversible, " O O O O O/X . . . ./ X . * !/  X . O/   X"},
    {Reversible, " O O O O O/X . . . ./ X . . !/  X * O/   X"},
    // And that corner equals one with five more stones.
    {Equivalent, " X X X X X/O * x x ./ O o . ./  O o X/   O"},
};

constexpr Drawing kMinedDrawings[]{
#include "engine/patterns/mined_patterns.inc"
};

std::vector<Pattern> read_drawings(std::span<const Drawing> drawings) {
    std::vector<Pattern> patterns;
    for (const Drawing& drawing : drawings) patterns.push_back(read_pattern(drawing.kind, drawing.picture));
    return patterns;
}

char symbol_at(const Pattern& pattern, Spots spot) {
    for (const auto& [spots, symbol] : {std::pair{kCentre, '*'},
                                        {pattern.partner, '!'},
                                        {pattern.own_gains, 'x'},
                                        {pattern.other_gains, 'o'},
                                        {pattern.region, '.'},
                                        {pattern.own, 'X'},
                                        {pattern.other, 'O'}}) {
        if ((spots & spot) != 0) return symbol;
    }
    return ' ';
}

}  // namespace

Spots spot_at(Step step) {
    constexpr std::array kRowStarts{0, 5, 11, 18, 26, 35, 43, 50, 56};
    const int start = kRowStarts.at(step.rows + kPatternRadius);
    const int spot = start + step.columns - kSpotSteps[start].columns;
    assert(spot >= start && kSpotSteps.at(spot).rows == step.rows);
    return Spots{1} << spot;
}

Spots image_of(Spots spots, int symmetry) {
    Spots image = 0;
    for (; spots != 0; spots &= spots - 1) {
        Step step = kSpotSteps[std::countr_zero(spots)];
        for (int turn = 0; turn < symmetry / 2; ++turn) step = {-step.rows, step.columns + step.rows};
        image |= spot_at(symmetry % 2 == 0 ? step : Step{step.rows, step.columns});
    }
    return image;
}

Pattern read_pattern(Pattern::Kind kind, std::string_view picture) {
    // A symbol's row, and how far along that it lies, in half cells.
    const auto place_of = [&](std::size_t at) {
        const std::string_view before = picture.substr(0, at);
        return std::pair{static_cast<int>(std::ranges::count(before, '/')),
                         static_cast<int>(at - (before.rfind('/') + 1))};
    };
    const auto [centre_row, centre_along] = place_of(picture.find('*'));
    Pattern pattern{.kind = kind};
    for (std::size_t at = 0; at < picture.size(); ++at) {
        const char symbol = picture[at];
        if (symbol == ' ' || symbol == '/') continue;
        const auto [row, along] = place_of(at);
        const int rows = row - centre_row;
        assert((along - centre_along - rows) % 2 == 0);
        const Spots spot = spot_at({(along - centre_along - rows) / 2, rows});
        (symbol == 'X' ? pattern.own : symbol == 'O' ? pattern.other : pattern.region) |= spot;
        if (symbol == '!') pattern.partner = spot;
        if (symbol == 'x' || (symbol == '*' && pattern.fills())) pattern.own_gains |= spot;
        if (symbol == 'o') pattern.other_gains |= spot;
    }
    return pattern;
}

std::string picture_of(const Pattern& pattern) {
    const Spots spots = pattern.own | pattern.other | pattern.region;
    const auto along = [](Step step) { return 2 * step.columns + step.rows; };
    int left = 0;
    for (Spots rest = spots; rest != 0; rest &= rest - 1) {
        left = std::min(left, along(kSpotSteps[std::countr_zero(rest)]));
    }
    std::string picture;
    std::size_t row_start = 0;
    int row = kSpotSteps[std::countr_zero(spots)].rows;
    for (Spots rest = spots; rest != 0; rest &= rest - 1) {
        const Step step = kSpotSteps[std::countr_zero(rest)];
        for (; row < step.rows; ++row) row_start = (picture += '/').size();
        picture.resize(row_start + along(step) - left, ' ');
        picture += symbol_at(pattern, rest & -rest);
    }
    return picture;
}

std::vector<Pattern> images_of(const Pattern& pattern) {
    std::vector<Pattern> images;
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
        Pattern& image = images.emplace_back(pattern);
        for (Spots* spots : {&image.own, &image.other, &image.region, &image.partner, &image.own_gains,
                             &image.other_gains}) {
            *spots = image_of(*spots, symmetry);
        }
    }
    std::ranges::sort(images);
    images.erase(std::unique(images.begin(), images.end()), images.end());
    return images;
}

std::span<const Pattern> corner_patterns() {
    static const std::vector<Pattern>& patterns = forever(read_drawings(kCornerDrawings));
    return patterns;
}

std::span<const Pattern> mined_patterns() {
    static const std::vector<Pattern>& patterns = forever(read_drawings(kMinedDrawings));
    return patterns;
}

void PatternIndex::add(const Pattern& pattern) {
    for (const Pattern& image : images_of(pattern)) {
        assert(images_.size() <= std::numeric_limits<std::uint16_t>::max());
        const Spots empty = kCentre | image.partner;
        const Test test{.mask = {image.own | (image.tolerates_own() ? empty : image.region),
                                 image.other | (image.tolerates_other() ? empty : image.region)},
                        .stones = {image.own, image.other}};
        // Each neighbour that the pattern leaves open is tried with either player's stone, and with none.
        const unsigned own = ring_of(image.own);
        const unsigned other = ring_of(image.other);
        least_neighbours_ = std::min(least_neighbours_, std::popcount(own | other));
        const unsigned open =
            (63 & ~ring_of(test.mask.own) & ~other) << 6 | (63 & ~ring_of(test.mask.other) & ~own);
        for (unsigned added = open;; added = (added - 1) & open) {
            if ((added >> 6 & added) == 0) {
                by_ring_[own << 6 | other | added].push_back(static_cast<std::uint16_t>(images_.size()));
            }
            if (added == 0) break;
        }
        tests_.push_back(test);
        images_.push_back(image);
    }
}

const PatternTables& pattern_tables() {
    static const PatternTables& tables = forever([] {
        PatternTables result;
        for (const Pattern& pattern : corner_patterns()) {
            (pattern.fills() ? result.corner_fills : result.corner_moves).add(pattern);
        }
        for (const Pattern& pattern : mined_patterns()) {
            (pattern.fills() ? result.fills : result.reversals).add(pattern);
        }
        return result;
    }());
    return tables;
}

}  // namespace ziggurat
