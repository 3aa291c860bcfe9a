#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "engine/knowledge/line.h"
#include "engine/solver/proof_table.h"

ZIGGURAT_KERNEL_BEGIN

// What the solver's threads share: the table, where each of them is, and the links they have learned.
// Only the table and the links carry proofs. The rest steers, so a hash collision there costs just time.
class Team {
  public:
    // A position, by its hash.
    struct Spot {
        std::atomic<int> visitors = 0;  // The threads that are searching it.
        // Goes up when one of them makes progress that the others should see.
        std::atomic<std::uint32_t> news = 0;
    };

    Team(std::size_t table_bytes, bool several)
        : table(table_bytes), several_(several), links_(several ? kLinks : 0) {}

    bool several() const { return several_; }
    Spot& spot(const PositionKey& key) { return spots_[(key.hash() >> 32) % kSpots]; }

    void publish(Color color, const LearnedLink& link) {
        if (!several_) return;
        const std::lock_guard lock(mutex_);
        links_[published_++ % kLinks] = {color, link};
    }

    // Gives `line` the links published since `collected` was last brought up to date here.
    void collect(Line& line, std::uint64_t& collected) {
        if (collected == published_) return;
        const std::lock_guard lock(mutex_);
        collected = std::max({collected, oldest_, published_ - std::min<std::uint64_t>(published_, kLinks)});
        for (; collected < published_; ++collected) {
            const auto& [color, link] = links_[collected % kLinks];
            line.shelf(color).add(link);
        }
    }

    // No thread may be running.
    void clear() {
        table.clear();
        oldest_ = published_;
    }

    ProofTable table;

  private:
    static constexpr std::size_t kSpots = 1 << 13;
    static constexpr std::size_t kLinks = 1 << 12;

    bool several_;
    std::array<Spot, kSpots> spots_{};
    std::mutex mutex_;
    std::vector<std::pair<Color, LearnedLink>> links_;  // A ring.
    std::atomic<std::uint64_t> published_ = 0;
    std::uint64_t oldest_ = 0;
};

ZIGGURAT_KERNEL_END
