#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/kernel/dfpn/proof_table.h"
#include "engine/kernel/state/search_state.h"

ZIGGURAT_KERNEL_BEGIN

// What the solver's threads share: the table, where each of them is, and the connections that they have
// learned. Only the table and those connections carry proofs. The rest steers, so a hash collision there
// costs just time.
class DfpnShared {
  public:
    // A position, by its hash.
    struct NodeActivity {
        std::atomic<int> visitors = 0;  // The threads that are searching the position.
        // Goes up when a visitor makes progress that the others should see.
        std::atomic<std::uint32_t> news = 0;
    };

    struct KeyHash {
        std::size_t operator()(const PositionKey& key) const {
            return static_cast<std::size_t>(key.hash() >> 32);
        }
    };
    // What has changed since it was last taken, whether or not the table still has it.
    using Journal = std::unordered_map<PositionKey, ProofEntry, KeyHash>;

    DfpnShared(std::size_t table_bytes, bool several)
        : table(table_bytes), several_(several), links_(several ? kLinks : 0) {}

    bool several() const { return several_; }
    NodeActivity& activity(const PositionKey& key) { return activities_[(key.hash() >> 32) % kActivities]; }

    // Stores the node, and notes it in the journal if it has had enough work.
    void store(const ProofEntry& node) {
        table.store(node);
        if (node.work < journal_work_) return;
        const std::lock_guard lock(mutex_);
        const auto [place, is_new] = journal_.try_emplace(node.key, node);
        if (!is_new && !place->second.solved()) place->second = node;
    }

    // No thread may be running for these two.
    void keep_journal(std::uint64_t least_work) { journal_work_ = least_work; }
    Journal take_journal() { return std::exchange(journal_, {}); }

    void publish(Color color, const LearnedVc& link) {
        if (!several_) return;
        const std::lock_guard lock(mutex_);
        links_[published_++ % kLinks] = {color, link};
    }

    // Gives `state` the connections published since `collected` was last brought up to date here.
    void collect(SearchState& state, std::uint64_t& collected) {
        if (collected == published_) return;
        const std::lock_guard lock(mutex_);
        collected = std::max({collected, oldest_, published_ - std::min<std::uint64_t>(published_, kLinks)});
        for (; collected < published_; ++collected) {
            const auto& [color, link] = links_[collected % kLinks];
            state.vcs().learned(color).add(link);
        }
    }

    // No thread may be running.
    void clear() {
        table.clear();
        journal_.clear();
        oldest_ = published_;
    }

    ProofTable table;

  private:
    static constexpr std::size_t kActivities = 1 << 13;
    static constexpr std::size_t kLinks = 1 << 12;

    bool several_;
    std::array<NodeActivity, kActivities> activities_{};
    std::mutex mutex_;
    std::vector<std::pair<Color, LearnedVc>> links_;  // A ring.
    std::atomic<std::uint64_t> published_ = 0;
    std::uint64_t oldest_ = 0;
    std::uint64_t journal_work_ = UINT64_MAX;
    Journal journal_;
};

ZIGGURAT_KERNEL_END
