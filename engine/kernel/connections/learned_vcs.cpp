#include "engine/kernel/connections/learned_vcs.h"

#include <algorithm>
#include <span>
#include <utility>

ZIGGURAT_KERNEL_BEGIN

namespace {

// The node that an end's stones belong to once `supposed` is ours too, or kNoNode if they are not all one.
// An edge is always its own node.
Node node_of_end(const Graph& graph, const LearnedVc::End& end, const Cells& supposed) {
    const bool has_supposed = end.stones.intersects(supposed);
    const Node hub = has_supposed                          ? node_named(supposed.front())
                     : end.side != LearnedVc::End::kNoEdge ? graph.node_of(kEdgeNodes[end.side])
                                                           : graph.node_of(end.stones.front());
    const auto joined = [&](Node node) {
        return node == hub || (has_supposed && graph.adjacent(hub).contains(node));
    };
    for (const Cell cell : end.stones) {
        if (!joined(graph.node_of(cell))) return kNoNode;
    }
    if (end.side == LearnedVc::End::kNoEdge) return hub;
    return joined(kEdgeNodes[end.side]) ? kEdgeNodes[end.side] : kNoNode;
}

void seed_link(HSearch& search, const LearnedVc& link, const Cells& missing) {
    const Node from = node_of_end(search.graph(), link.ends[0], missing);
    const Node to = node_of_end(search.graph(), link.ends[1], missing);
    if (from == kNoNode || to == kNoNode) return;
    const Cells carrier = link.carrier & search.graph().empty();
    const bool is_key =
        missing.any() && from != node_named(missing.front()) && to != node_named(missing.front());
    if (is_key) {
        search.assume(from, to, carrier | missing, missing.front());
    } else {
        search.assume(from, to, carrier, {});
    }
}

constexpr std::size_t kHashesPerLink = 2;
constexpr std::size_t kBytesPerLink =
    80 + 88 * kWords;                        // With its hashes, its places in the sieves, and room to grow.
constexpr std::size_t kMostLinks = 1 << 18;  // Each node scans a share of them.
constexpr std::size_t kWorthSifting = 24;

}  // namespace

LearnedVcCache::LearnedVcCache(std::size_t bytes)
    : capacity_(std::clamp<std::size_t>(bytes / kBytesPerLink, 64, kMostLinks)),
      hashes_(capacity_ * kHashesPerLink * sizeof(std::uint64_t)) {}

void LearnedVcCache::clear() {
    links_.clear();
    stones_.clear();
    for (std::vector<std::uint64_t>& users : users_) users.clear();
    sieves_[0].passed.clear();
    sieves_used_ = 1;
    ++generation_;
}

// A collision lets a link in twice, and no more.
bool LearnedVcCache::is_new(const LearnedVc& link) {
    const std::uint64_t link_hash = hash({{link.stones, link.carrier}}, Color::Black);
    std::uint64_t& slot = hashes_.as<std::uint64_t>()[(link_hash >> 32) * (capacity_ * kHashesPerLink) >> 32];
    return std::exchange(slot, link_hash + generation_) != link_hash + generation_;
}

void LearnedVcCache::keep(const LearnedVc& link) {
    const std::size_t place = links_.size();
    sieves_[0].passed.push_back(static_cast<std::uint32_t>(place));
    links_.push_back(link);
    stones_.push_back(link.stones);
    if (place % 64 == 0) {
        for (std::vector<std::uint64_t>& users : users_) users.push_back(0);
    }
    for (const Cell cell : link.stones | link.carrier)
        users_[index(cell)].back() |= std::uint64_t{1} << place % 64;
}

bool LearnedVcCache::add(const LearnedVc& link) {
    if (links_.size() == capacity_) drop_half();
    if (!is_new(link)) return false;
    keep(link);
    ++count_;
    return true;
}

// The newest eighth stays, since the search is still among the positions that it fits.
void LearnedVcCache::drop_half() {
    const std::size_t old = links_.size() - links_.size() / 8;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ranks;
    for (std::uint32_t i = 0; i < old; ++i) ranks.emplace_back(links_[i].worth, i);
    std::ranges::sort(ranks);
    const auto least = ranks[links_.size() / 2];

    std::vector<LearnedVc> all = std::move(links_);
    clear();
    for (std::uint32_t i = 0; i < all.size(); ++i) {
        if (i < old && std::pair(all[i].worth, i) < least) continue;
        if (in_use_) all[i].worth /= 2;
        if (is_new(all[i])) keep(all[i]);
    }
    in_use_ = false;
}

void LearnedVcCache::refill(int number) {
    Sieve& sieve = sieves_[number];
    const std::vector<std::uint32_t>& given = sieves_[number - 1].passed;
    std::size_t passed = sieve.passed.size();
    sieve.passed.resize(passed + given.size() - sieve.tried);
    const std::vector<std::uint64_t>& users = users_[index(sieve.stone)];
    for (const std::uint32_t place : std::span(given).subspan(sieve.tried)) {
        sieve.passed[passed] = place;
        passed += ~users[place / 64] >> place % 64 & 1;
    }
    sieve.tried = given.size();
    sieve.passed.resize(passed);
}

// The links that avoid `blocked`, and perhaps a few more.
const std::vector<std::uint32_t>& LearnedVcCache::sift(const Cells& blocked) {
    Cells left = blocked;
    int top = 0;
    for (; top + 1 < sieves_used_ && left.contains(sieves_[top + 1].stone); ++top) {
        left.erase(sieves_[top + 1].stone);
        refill(top + 1);
    }
    // Stones that have had sieves come first, since they are the likeliest to stay.
    for (int old = top + 1; left.any() && sieves_[top].passed.size() > kWorthSifting;) {
        while (old < sieves_used_ && !left.contains(sieves_[old].stone)) ++old;
        const Cell stone = old < sieves_used_ ? sieves_[old].stone : left.front();
        Sieve& sieve = sieves_[++top];
        sieve.stone = stone;
        sieve.passed.clear();
        sieve.tried = 0;
        left.erase(stone);
        refill(top);
    }
    sieves_used_ = top + 1;
    return sieves_[top].passed;
}

void LearnedVcCache::seed(HSearch& search, Color color, std::uint64_t first) {
    if (search.graph().joined() || first == count_) return;
    in_use_ = true;
    const Stones& stones = search.stones();
    const std::uint64_t oldest = links_.size() - std::min<std::uint64_t>(count_ - first, links_.size());
    const std::vector<std::uint32_t>& sifted = sift(stones[opponent(color)]);
    // With no branch in this loop, its reads from memory overlap.
    fitting_.resize(sifted.size());
    std::size_t count = 0;
    for (auto each = std::ranges::lower_bound(sifted, oldest); each != sifted.end(); ++each) {
        fitting_[count] = *each;
        count += static_cast<std::size_t>((stones_[*each] - stones[color]).size() <= 1);
    }
    fitting_.resize(count);
    for (const std::uint32_t place : fitting_) {
        __builtin_prefetch(&links_[place].ends);
        __builtin_prefetch(&links_[place].carrier);
    }
    for (const std::uint32_t place : fitting_) {
        const LearnedVc& link = links_[place];
        if (!(link.stones | link.carrier).intersects(stones[opponent(color)]))
            seed_link(search, link, link.stones - stones[color]);
    }
}

ZIGGURAT_KERNEL_END
