#include "engine/kernel/connections/snapshot.h"

#include <new>

ZIGGURAT_KERNEL_BEGIN

namespace {

std::size_t aligned(std::size_t bytes) { return (bytes + 63) / 64 * 64; }

template <class T>
std::span<T> carve(std::byte*& place, std::size_t count) {
    const std::span<T> items(reinterpret_cast<T*>(place), count);
    place += items.size_bytes();
    return items;
}

// As with 64-bit pointers, so that the ring overwrites the same snapshots on every system, and searches
// repeat.
constexpr std::size_t kHeaderBytes = sizeof(Snapshot) + 3 * (16 - sizeof(std::span<Cell>));

}  // namespace

SnapshotArena::SnapshotArena(std::size_t bytes) : offsets_(1 << kIndexBits), ring_(aligned(bytes)) {
    ring_.prefer_large_pages();
    clear();
}

Snapshot* SnapshotArena::allocate(const Stones& stones, Color color, std::size_t links, std::size_t fulls,
                                  std::size_t semis) {
    const std::size_t bytes = aligned(kHeaderBytes + (fulls + semis) * sizeof(Cells) +
                                      links * sizeof(Snapshot::LinkHeader) + semis * sizeof(Cell));
    if (bytes > ring_.bytes()) return nullptr;
    if (const std::size_t left = ring_.bytes() - head_ % ring_.bytes(); bytes > left) head_ += left;
    std::byte* const start = ring_.as<std::byte>() + head_ % ring_.bytes();
    offsets_[hash(stones, color) >> (64 - kIndexBits)] = head_;
    head_ += bytes;

    std::byte* place = start + sizeof(Snapshot);
    const std::span carriers = carve<Cells>(place, fulls + semis);
    const std::span headers = carve<Snapshot::LinkHeader>(place, links);
    return new (start) Snapshot{stones, color, {}, {}, headers, carriers, carve<Cell>(place, semis)};
}

const Snapshot* SnapshotArena::find(const Stones& stones, Color color) const {
    const std::uint64_t offset = offsets_[hash(stones, color) >> (64 - kIndexBits)];
    if (head_ - offset > ring_.bytes()) return nullptr;
    const auto* snapshot = reinterpret_cast<const Snapshot*>(ring_.as<std::byte>() + offset % ring_.bytes());
    return snapshot->stones == stones && snapshot->color == color ? snapshot : nullptr;
}

ZIGGURAT_KERNEL_END
