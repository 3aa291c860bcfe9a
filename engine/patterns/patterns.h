#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/geometry.h"

// Local patterns of inferior cells. docs/inferior-cells.md says what each kind claims.
namespace ziggurat {

// A set of the 61 places at most four steps from a centre, one bit for each in row order.
using Spots = std::uint64_t;

inline constexpr int kPatternRadius = 4;
inline constexpr int kSpotCount = 61;
inline constexpr Spots kCentre = Spots{1} << kSpotCount / 2;

// The way from the centre to each spot.
inline constexpr std::array<Step, kSpotCount> kSpotSteps = [] {
    std::array<Step, kSpotCount> steps{};
    int spot = 0;
    for (int rows = -kPatternRadius; rows <= kPatternRadius; ++rows) {
        for (int columns = -kPatternRadius; columns <= kPatternRadius; ++columns) {
            if (rows + columns >= -kPatternRadius && rows + columns <= kPatternRadius) {
                steps[spot++] = {columns, rows};
            }
        }
    }
    return steps;
}();

Spots spot_at(Step step);

// The ways of turning and mirroring the spots about the centre. The first leaves them as they are.
inline constexpr int kSymmetries = 12;
Spots image_of(Spots spots, int symmetry);

// A claim about the centre, for a player X against O, that holds whatever surrounds the pattern.
struct Pattern {
    enum class Kind : std::uint8_t {
        Inferior,          // Permanently: X may as well have the centre.
        Equivalent,        // Both players may as well have their `gains`.
        Reversible,        // O's reply at the partner leaves X's move worse than none.
        CaptureDominated,  // With a stone on the partner, X may as well have the centre too.
        Dominated,         // X's move at the partner is at least as good.
    };

    Kind kind{};
    Spots own = 0;     // X's stones.
    Spots other = 0;   // O's.
    Spots region = 0;  // The empty cells, with the centre.
    Spots partner = 0;
    Spots own_gains = 0;
    Spots other_gains = 0;

    bool fills() const { return kind <= Kind::Equivalent; }

    // Whether the claim survives stones of X's, or of O's, in the region. The centre and the partner stay
    // empty.
    bool tolerates_own() const { return kind == Kind::Inferior || kind == Kind::CaptureDominated; }
    bool tolerates_other() const { return kind == Kind::Reversible; }

    auto operator<=>(const Pattern&) const = default;
};

// In a picture each row ends with a slash, and is set off from the last by half a cell. X and O are stones,
// and a space is a cell that may hold anything. The region is drawn as dots, but for the centre (*), the
// partner (!) and the cells that X and O gain (x and o). A pattern that fills gives X the centre.
Pattern read_pattern(Pattern::Kind kind, std::string_view picture);
std::string picture_of(const Pattern& pattern);

// The pattern turned and mirrored in every way, sorted and without repeats.
std::vector<Pattern> images_of(const Pattern& pattern);

// Henderson and Hayward's results on the acute corner.
std::span<const Pattern> corner_patterns();

// Those found by tools/mine_patterns.cpp.
std::span<const Pattern> mined_patterns();

// The stones around a cell, as X sees them.
struct Surroundings {
    Spots own = 0;
    Spots other = 0;
};

// A board whose edges are drawn as rows of stones. The cells beyond a corner count for both players, since
// the game is the same whoever has them.
class PaddedBoard {
  public:
    template <int Words>
    PaddedBoard(const Geometry& geometry, const ByColor<BasicCellSet<Words>>& stones) {
        const Row inside = ((Row{1} << geometry.columns()) - 1) << kPatternRadius;
        rows_[Color::Black].fill(~Row{0});
        rows_[Color::White].fill(~inside);
        for (const Color color : kColors) {
            BasicCellSet<Words> rest = stones[color];
            for (int row = 0; row < geometry.rows(); ++row, rest = rest >> geometry.columns()) {
                rows_[color][kPatternRadius + row] =
                    (static_cast<Row>(rest.word(0) << kPatternRadius) & inside) |
                    (color == Color::White ? ~inside : 0);
            }
        }
    }

    Surroundings around(int column, int row, Color own) const {
        return {spots(rows_[own], column, row), spots(rows_[opponent(own)], column, row)};
    }

  private:
    using Row = std::uint32_t;
    using Rows = std::array<Row, kMaxSide + 2 * kPatternRadius>;

    static Spots spots(const Rows& rows, int column, int row) {
        Spots result = 0;
        int first = 0;
#pragma GCC unroll 9
        for (int i = 0; i <= 2 * kPatternRadius; ++i) {
            const int indent = i < kPatternRadius ? kPatternRadius - i : 0;
            const int length = i < kPatternRadius ? kPatternRadius + 1 + i : 3 * kPatternRadius + 1 - i;
            result |= Spots{rows[row + i] >> (column + indent) & ((1U << length) - 1)} << first;
            first += length;
        }
        return result;
    }

    ByColor<Rows> rows_;
};

// Patterns in all their images, listed under each ring of six neighbours that they allow.
class PatternIndex {
  public:
    void add(const Pattern& pattern);

    // How many of a cell's six neighbours must be stones or edges for any to fit.
    int least_neighbours() const { return least_neighbours_; }

    // Calls `visit` with each image that fits around an empty cell, until it returns true.
    template <class Visit>
    bool find(const Surroundings& cell, Visit visit) const {
        for (const std::uint16_t image : by_ring_[ring_of(cell)]) {
            if (tests_[image].passes(cell) && visit(images_[image])) return true;
        }
        return false;
    }

  private:
    struct Test {
        Surroundings mask;
        Surroundings stones;

        bool passes(const Surroundings& cell) const {
            return (((cell.own & mask.own) ^ stones.own) | ((cell.other & mask.other) ^ stones.other)) == 0;
        }
    };

    // The centre is spot 30, and its neighbours are 21, 22, 29, 31, 38 and 39.
    static unsigned ring_of(Spots spots) {
        return (spots >> 21 & 3) | (spots >> 27 & 4) | (spots >> 28 & 8) | (spots >> 34 & 48);
    }
    static unsigned ring_of(const Surroundings& cell) {
        return ring_of(cell.own) << 6 | ring_of(cell.other & ~cell.own);
    }

    int least_neighbours_ = 6;
    std::vector<Test> tests_;
    std::vector<Pattern> images_;
    std::vector<std::vector<std::uint16_t>> by_ring_{std::size_t{1} << 12};
};

// The built-in patterns, by what they are used for.
struct PatternTables {
    PatternIndex fills;
    PatternIndex reversals;
    PatternIndex corner_fills;
    PatternIndex corner_moves;
};
const PatternTables& pattern_tables();

}  // namespace ziggurat
