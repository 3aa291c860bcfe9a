#include "engine/kernel/inference/two_distance.h"

ZIGGURAT_KERNEL_BEGIN

void TwoDistance::measure(const Grid& grid, const Stones& stones, Color color) {
    const Cells empty = grid.empty(stones);
    for (const Cell cell : empty) neighbours_[index(cell)] = grid.neighbours(cell) & empty;
    std::array on_edge{grid.along_edge(color, 0) & empty, grid.along_edge(color, 1) & empty};
    for (Cells rest = stones[color]; rest.any();) {
        const Cells members = grid.flood(Cells::of(rest.front()), rest);
        const Cells liberties = grid.grow(members) & empty;
        for (const Cell cell : liberties) neighbours_[index(cell)] |= liberties;
        for (const int side : {0, 1}) {
            if (members.intersects(grid.along_edge(color, side))) on_edge[side] |= liberties;
        }
        rest -= members;
    }
    for (const int side : {0, 1}) spread(side, on_edge[side]);
}

void TwoDistance::spread(int side, const Cells& first) {
    distances_[side].fill(kFar);
    Cells reached;
    Cells once;   // The neighbours of one reached cell or more,
    Cells twice;  // and of two or more.
    Cells front = first;
    for (std::uint8_t distance = 1; front.any() && distance < kFar; ++distance) {
        for (const Cell cell : front) {
            distances_[side][index(cell)] = distance;
            twice |= once & neighbours_[index(cell)];
            once |= neighbours_[index(cell)];
        }
        reached |= front;
        front = twice - reached;
    }
}

ZIGGURAT_KERNEL_END
