#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/pages.h"
#include "engine/kernel/connections/graph.h"

ZIGGURAT_KERNEL_BEGIN

// One player's connections in one position, packed. Each VcList's fulls and then its semis follow those
// of the list before.
struct Snapshot {
    struct LinkHeader {
        Node from;
        Node to;
        std::uint8_t fulls;
        std::uint8_t semis;
    };

    Stones stones;
    Color color;
    Cells groups;
    Cells idle;
    std::span<LinkHeader> links;
    std::span<Cells> carriers;
    std::span<Cell> keys;
};

// The snapshots of recently searched positions, in a ring: a new one overwrites the oldest. Taking a
// move back therefore costs nothing, and memory is bounded however deep a search goes.
class SnapshotArena {
  public:
    explicit SnapshotArena(std::size_t bytes);

    // Room for a snapshot of that size, to be filled at once; null if the ring is too small.
    Snapshot* allocate(const Stones& stones, Color color, std::size_t links, std::size_t fulls,
                       std::size_t semis);

    // Null if it was never made, or has been overwritten. Valid until the next allocation.
    const Snapshot* find(const Stones& stones, Color color) const;

    void clear() { head_ += 2 * ring_.bytes() - head_ % ring_.bytes(); }

  private:
    static constexpr int kIndexBits = 14;

    std::uint64_t head_ = 0;              // Counts bytes ever used. Its remainder is the place in the ring.
    std::vector<std::uint64_t> offsets_;  // By hash: the value head_ had at a snapshot's start.
    Pages ring_;
};

ZIGGURAT_KERNEL_END
