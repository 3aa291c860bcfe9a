#pragma once

#include <cstdint>

#include "gpu/device.h"

// The engine's Grid for one square board that is known when compiling, so that sets stay in registers and
// masks cost no memory. Cells and directions are numbered as there.
namespace ziggurat::gpu {

inline constexpr int kSide = ZIGGURAT_SIDE;
inline constexpr int kCells = kSide * kSide;
inline constexpr int kNoCell = -1;

enum Color : std::uint8_t { kBlack, kWhite };

constexpr Color opponent(Color color) { return color == kBlack ? kWhite : kBlack; }
constexpr int transposed(int cell) { return cell % kSide * kSide + cell / kSide; }

// How far ahead in row order each of a cell's three later neighbours lies.
constexpr int step_ahead(int neighbour) { return neighbour == 0 ? 1 : kSide + 1 - neighbour; }

// The network sees the board turned so that the mover joins top and bottom.
constexpr int as_seen_by(Color mover, int cell) { return mover == kBlack ? cell : transposed(cell); }

// No method indexes the words by a variable, which would move them to memory.
struct Cells {
    static constexpr int kWords = (kCells + 31) / 32;
    std::uint32_t words[kWords]{};

    template <class Function>
    static constexpr Cells from_words(Function word) {
        Cells cells;
        UNROLL
        for (int i = 0; i < kWords; ++i) cells.words[i] = word(i);
        return cells;
    }

    static constexpr Cells of(int cell) {
        return from_words([&](int i) { return cell >> 5 == i ? 1U << (cell & 31) : 0; });
    }

    template <class Test>
    static constexpr Cells where(Test test) {
        Cells cells;
        for (int cell = 0; cell < kCells; ++cell) {
            if (test(cell % kSide, cell / kSide)) cells |= of(cell);
        }
        return cells;
    }

    constexpr bool any() const {
        std::uint32_t bits = 0;
        UNROLL
        for (int i = 0; i < kWords; ++i) bits |= words[i];
        return bits != 0;
    }
    constexpr bool intersects(const Cells& other) const { return (*this & other).any(); }
    constexpr bool contains(int cell) const { return intersects(of(cell)); }

    DEVICE int front() const {
        int cell = kNoCell;
        UNROLL
        for (int i = kWords - 1; i >= 0; --i) {
            if (words[i] != 0) cell = 32 * i + lowest_bit(words[i]);
        }
        return cell;
    }
    DEVICE int take_front() {
        const int cell = front();
        *this -= of(cell);
        return cell;
    }

    constexpr Cells operator|(const Cells& other) const {
        return from_words([&](int i) { return words[i] | other.words[i]; });
    }
    constexpr Cells operator&(const Cells& other) const {
        return from_words([&](int i) { return words[i] & other.words[i]; });
    }
    constexpr Cells operator-(const Cells& other) const {
        return from_words([&](int i) { return words[i] & ~other.words[i]; });
    }
    constexpr Cells& operator|=(const Cells& other) { return *this = *this | other; }
    constexpr Cells& operator-=(const Cells& other) { return *this = *this - other; }
    constexpr bool operator==(const Cells& other) const { return !((*this - other) | (other - *this)).any(); }

    // By 0 < n < 32.
    constexpr Cells operator<<(int n) const {
        return from_words([&](int i) { return words[i] << n | (i > 0 ? words[i - 1] >> (32 - n) : 0); });
    }
    constexpr Cells operator>>(int n) const {
        return from_words(
            [&](int i) { return words[i] >> n | (i + 1 < kWords ? words[i + 1] << (32 - n) : 0); });
    }
};

constexpr Cells either(bool first, const Cells& a, const Cells& b) {
    return Cells::from_words([&](int i) { return first ? a.words[i] : b.words[i]; });
}

constexpr Cells whole_row(int number) {
    return Cells::where([=](int, int row) { return row == number; });
}
constexpr Cells whole_column(int number) {
    return Cells::where([=](int column, int) { return column == number; });
}

DEVICE_CONSTANT Cells kAll = Cells::where([](int, int) { return true; });
DEVICE_CONSTANT Cells kNorth = whole_row(0);
DEVICE_CONSTANT Cells kSouth = whole_row(kSide - 1);
DEVICE_CONSTANT Cells kWest = whole_column(0);
DEVICE_CONSTANT Cells kEast = whole_column(kSide - 1);

DEVICE inline Cells along_edge(Color color, int side) {
    return side == 0 ? either(color == kBlack, kNorth, kWest) : either(color == kBlack, kSouth, kEast);
}

// The cells whose neighbour in `direction` is one of `cells`.
DEVICE inline Cells facing(const Cells& cells, int direction) {
    switch (direction % 6) {
        case 0:
            return cells << kSide & kAll;
        case 1:
            return cells << (kSide - 1) & (kAll - kEast);
        case 2:
            return (cells >> 1) - kEast;
        case 3:
            return cells >> kSide;
        case 4:
            return (cells >> (kSide - 1)) - kWest;
        default:
            return cells << 1 & (kAll - kWest);
    }
}

// The cells whose neighbour in `direction` lies beyond an edge of `color`.
DEVICE inline Cells facing_edge(Color color, int direction) {
    const Cells black = direction <= 1 ? kNorth : direction == 3 || direction == 4 ? kSouth : Cells();
    const Cells white = direction >= 4 ? kWest : direction == 1 || direction == 2 ? kEast : Cells();
    return either(color == kBlack, black, white);
}

DEVICE inline Cells grow(const Cells& cells) {
    const Cells left = cells | facing(cells, 2);
    const Cells right = cells | facing(cells, 5);
    return (left | right | left << kSide | right >> kSide) & kAll;
}

DEVICE inline Cells flood(const Cells& seeds, const Cells& within) {
    for (Cells reached = seeds & within;;) {
        const Cells next = grow(reached) & within;
        if (next == reached) return reached;
        reached = next;
    }
}

struct Stones {
    Cells black;
    Cells white;

    constexpr Cells of(Color color) const { return either(color == kBlack, black, white); }
    DEVICE Cells empty() const { return kAll - black - white; }
    constexpr bool operator==(const Stones&) const = default;

    constexpr Stones with(Color color, const Cells& cells) const {
        return {black | either(color == kBlack, cells, {}), white | either(color == kWhite, cells, {})};
    }

    // The stones of `color` that are joined to both its edges.
    DEVICE Cells chain(Color color) const {
        return flood(along_edge(color, 1), flood(along_edge(color, 0), of(color)));
    }

    // The cells whose neighbour in each direction is a stone or an edge of `color`.
    struct Ring {
        Cells cells[6];

        constexpr const Cells& one(int d) const { return cells[d % 6]; }
        constexpr Cells two(int d) const { return one(d) & one(d + 1); }
        constexpr Cells three(int d) const { return two(d) & one(d + 2); }
    };
    DEVICE Ring ring(Color color) const {
        Ring ring;
        UNROLL
        for (int d = 0; d < 6; ++d) ring.cells[d] = facing(of(color), d) | facing_edge(color, d);
        return ring;
    }
};

}  // namespace ziggurat::gpu
