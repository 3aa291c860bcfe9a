#pragma once

#include "gpu/board.h"

// The engine's fill-in, in the same order, since the network is used to its results. The rules and their
// proofs are in engine/kernel/inferior.
namespace ziggurat::gpu {

DEVICE inline Cells dead_by_rings(const Stones::Ring& own, const Stones::Ring& other) {
    Cells cells;
    UNROLL
    for (int d = 0; d < 6; ++d) {
        cells |= (own.three(d) & (own.one(d + 3) | other.one(d + 4))) | (own.two(d) & other.two(d + 3));
    }
    return cells;
}

DEVICE inline Cells killed_from(int d, const Stones::Ring& own, const Stones::Ring& other) {
    return (own.two(d + 1) & (own.one(d + 3) | other.one(d + 4))) |
           (own.two(d + 4) & (own.one(d + 3) | other.one(d + 2))) |
           (own.one(d + 5) & own.one(d + 1) & (own.one(d + 2) | own.one(d + 4) | other.one(d + 3))) |
           (own.one(d + 1) & other.two(d + 3)) | (own.one(d + 5) & other.two(d + 2)) | other.three(d + 2);
}

DEVICE inline Cells captured_pairs(const Stones::Ring& own, const Stones::Ring& other, const Cells& empty) {
    Cells cells;
    UNROLL
    for (int d = 0; d < 3; ++d) {
        const Cells firsts =
            killed_from(d, own, other) & empty & facing(killed_from(d + 3, own, other) & empty, d);
        cells |= firsts | facing(firsts, d + 3);
    }
    return cells;
}

DEVICE inline bool fill_by_rings(Stones& stones) {
    const Cells empty = stones.empty();
    const Stones::Ring black = stones.ring(kBlack);
    const Stones::Ring white = stones.ring(kWhite);
    Stones added{dead_by_rings(black, white) & empty, {}};
    added.white = (dead_by_rings(white, black) & empty) - added.black;
    if (added == Stones{}) added.black = captured_pairs(black, white, empty);
    if (added == Stones{}) added.white = captured_pairs(white, black, empty);
    stones = {stones.black | added.black, stones.white | added.white};
    return added != Stones{};
}

// The regions of empty cells that touch at most one group of `color`.
DEVICE inline Cells dead_regions(const Stones& stones, Color color) {
    const Cells empty = stones.empty();
    const Cells own = stones.of(color);
    Cells steps[3];
    UNROLL
    for (int i = 0; i < 3; ++i) steps[i] = empty & facing(empty, i + 2);
    // Of each group. Not Cells, which would be cleared.
    std::uint32_t liberties[kCells / 2 + 3][Cells::kWords];
    int groups = 0;
    Cells beside_groups;
    Cells between_groups;
    for (Cells rest = own; groups < 2 || rest.any(); ++groups) {
        const Cells seeds = groups < 2 ? along_edge(color, groups) : Cells::of(rest.front());
        const Cells members = flood(seeds, own);
        const Cells beside = (grow(members) | seeds) & empty;
        UNROLL
        for (int i = 0; i < Cells::kWords; ++i) liberties[groups][i] = beside.words[i];
        between_groups |= beside_groups & beside;
        beside_groups |= beside;
        UNROLL
        for (int i = 0; i < 3; ++i) steps[i] -= beside & facing(beside, i + 2);
        rest -= members;
    }

    const auto around = [&](Cells reached) {
        for (Cells before; before != reached;) {
            before = reached;
            UNROLL
            for (int i = 0; i < 3; ++i) {
                const int offset = step_ahead(i);
                reached |= (reached & steps[i]) << offset | (reached >> offset & steps[i]);
            }
        }
        return reached;
    };
    Cells dead;
    for (Cells rest = empty - around(between_groups); rest.any();) {
        const Cells region = around(Cells::of(rest.front()));
        int touching = 0;
        for (int group = 0; group < groups; ++group)
            touching +=
                region.intersects(Cells::from_words([&](int i) { return liberties[group][i]; })) ? 1 : 0;
        if (touching <= 1) dead |= region;
        rest -= region;
    }
    return dead;
}

// The engine also finds this pattern in a corner that is made of stones.
//
//     x x x .
//      o . .
//       o X
template <Color Own, bool Turned>
DEVICE bool fill_corner(Stones& stones) {
    constexpr auto at = [](int column, int row) {
        const int cell = as_seen_by(Own, row * kSide + column);
        return Cells::of(Turned ? kCells - 1 - cell : cell);
    };
    constexpr Cells kOwnGains = at(0, 0) | at(1, 0) | at(2, 0);
    constexpr Cells kOtherGains = at(0, 1) | at(0, 2);
    constexpr Cells kRegion = kOwnGains | kOtherGains | at(3, 0) | at(1, 1) | at(2, 1);
    constexpr Cells kStone = at(1, 2);
    if (!stones.of(Own).intersects(kStone) || kRegion.intersects(stones.black | stones.white)) return false;
    stones = stones.with(Own, kOwnGains).with(opponent(Own), kOtherGains);
    return true;
}

DEVICE OUT_OF_LINE inline Stones filled_in(Stones stones) {
    for (bool changed = true; changed;) {
        while (fill_by_rings(stones)) continue;
        changed = false;
        for (int i = 0; i < 2 && !changed; ++i) {
            const Cells dead = dead_regions(stones, static_cast<Color>(i));
            stones = stones.with(static_cast<Color>(i), dead);
            changed = dead.any();
        }
        changed = changed || fill_corner<kBlack, false>(stones) || fill_corner<kWhite, false>(stones) ||
                  fill_corner<kBlack, true>(stones) || fill_corner<kWhite, true>(stones);
    }
    return stones;
}

}  // namespace ziggurat::gpu
