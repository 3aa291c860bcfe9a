#include "engine/kernel/inferior/regions.h"

ZIGGURAT_KERNEL_BEGIN

Regions::Regions(const Grid& grid, const Stones& stones, Color color)
    : grid_(grid), empty_(grid.empty(stones)) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) steps_[i] = empty_ & grid.facing(empty_, i + 2);
    Cells rest = stones[color];
    for (const int side : {0, 1}) {
        const Cells members = grid.flood(grid.along_edge(color, side), stones[color]);
        add_group((grid.grow(members) | grid.along_edge(color, side)) & empty_);
        rest -= members;
    }
    while (rest.any()) {
        const Cells members = grid.flood(Cells::of(rest.front()), rest);
        add_group(grid.grow(members) & empty_);
        rest -= members;
    }
}

void Regions::add_group(const Cells& liberties) {
    liberties_[groups_++] = liberties;
    between_groups_ |= beside_groups_ & liberties;
    beside_groups_ |= liberties;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) steps_[i] -= liberties & grid_.facing(liberties, i + 2);
}

Cells Regions::around(const Cells& seeds) const {
    const int columns = grid_.geometry().columns();
    const std::array offsets{1, columns, columns - 1};
    for (Cells reached = seeds;;) {
        const Cells before = reached;
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i) {
            reached |= (reached & steps_[i]) << offsets[i] | (reached >> offsets[i] & steps_[i]);
        }
        if (reached == before) return reached;
    }
}

int Regions::groups_touching(const Cells& cells) const {
    int count = 0;
    for (int i = 0; i < groups_; ++i) count += static_cast<int>(liberties_[i].intersects(cells));
    return count;
}

Cells Regions::dead() const {
    Cells dead;
    for (Cells rest = empty_ - around(between_groups_); rest.any();) {
        const Cells region = around(Cells::of(rest.front()));
        if (groups_touching(region) <= 1) dead |= region;
        rest -= region;
    }
    return dead;
}

ZIGGURAT_KERNEL_END
