#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <thread>

#include "engine/base/pages.h"

namespace ziggurat {

// A transposition table of fixed size that threads share. It compares whole keys, so a hash collision
// never returns another position's entry.
//
// An Entry is trivially copyable and has a `key` with a hash(), a worth() by which a full bucket picks what
// to keep, and supersedes(), which says whether it may overwrite an entry with the same key.
template <class Entry>
class SharedTable {
  public:
    using Key = decltype(Entry::key);

    explicit SharedTable(std::size_t bytes)
        : buckets_(std::clamp<std::size_t>(bytes / (sizeof(Header) + kWays * sizeof(Entry)), 1,
                                           UINT32_MAX / kWays)),
          headers_(buckets_ * sizeof(Header)),
          entries_(buckets_ * kWays * sizeof(Entry)) {}

    std::optional<Entry> find(const Key& key) const {
        const Bucket bucket(*this, key.hash());
        if (const Entry* entry = bucket.find(key)) return *entry;
        return std::nullopt;
    }

    // Always stores, at the cost of the least valuable entry of the bucket.
    void store(const Entry& entry) {
        const Bucket bucket(*this, entry.key.hash());
        if (Entry* old = bucket.find(entry.key)) {
            if (entry.supersedes(*old)) *old = entry;
            return;
        }
        Header& header = bucket.header;
        int way = header.used;
        if (way < kWays) {
            // Entries are handed out in order, so that only as much memory is touched as is used.
            header.entries[way] = static_cast<std::uint32_t>(next_entry_++);
            ++header.used;
        } else {
            way = 0;
            for (int i = 1; i < kWays; ++i) {
                if (bucket.entry(i).worth() < bucket.entry(way).worth()) way = i;
            }
        }
        header.tags[way] = bucket.tag;
        bucket.entry(way) = entry;
    }

    std::size_t capacity() const { return buckets_ * kWays; }

    // Takes constant time. No other thread may be using the table.
    void clear() {
        ++generation_;
        next_entry_ = 0;
    }

  private:
    static constexpr int kWays = 4;

    struct alignas(32) Header {
        std::array<std::uint32_t, kWays> entries;
        std::array<std::uint16_t, kWays> tags;
        std::uint32_t generation;
        std::uint8_t used;
        std::atomic<bool> locked;
    };

    // A bucket, locked for as long as this lives.
    struct Bucket {
        Bucket(const SharedTable& owner, std::uint64_t hash)
            : table(owner),
              header(owner.headers_.template as<Header>()[(hash >> 32) * owner.buckets_ >> 32]),
              tag(static_cast<std::uint16_t>(hash >> 16)) {
            while (header.locked.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
            if (header.generation != table.generation_) {
                header.generation = table.generation_;
                header.used = 0;
            }
        }
        ~Bucket() { header.locked.store(false, std::memory_order_release); }
        Bucket(const Bucket&) = delete;
        Bucket& operator=(const Bucket&) = delete;

        Entry& entry(int way) const { return table.entries_.template as<Entry>()[header.entries[way]]; }
        Entry* find(const Key& key) const {
            for (int way = 0; way < header.used; ++way) {
                if (header.tags[way] == tag && entry(way).key == key) return &entry(way);
            }
            return nullptr;
        }

        const SharedTable& table;
        Header& header;
        std::uint16_t tag;
    };

    std::size_t buckets_;
    Pages headers_;
    Pages entries_;
    std::uint32_t generation_ = 0;
    std::atomic<std::size_t> next_entry_ = 0;
};

}  // namespace ziggurat
