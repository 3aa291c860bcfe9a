#include "engine/kernel/connections/learned_vcs.h"

#include <algorithm>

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

bool seed_link(HSearch& search, const LearnedVc& link, const Cells& missing) {
    const Node from = node_of_end(search.graph(), link.ends[0], missing);
    const Node to = node_of_end(search.graph(), link.ends[1], missing);
    if (from == kNoNode || to == kNoNode) return false;
    const Cells carrier = link.carrier & search.graph().empty();
    const bool is_key =
        missing.any() && from != node_named(missing.front()) && to != node_named(missing.front());
    return is_key ? search.assume(from, to, carrier | missing, missing.front())
                  : search.assume(from, to, carrier, {});
}

}  // namespace

void LearnedVcCache::clear() {
    if (count_ > 0) std::ranges::fill(seen_, Seen{});
    count_ = 0;
}

bool LearnedVcCache::add(const LearnedVc& link) {
    const std::uint64_t link_hash = hash({{link.stones, link.carrier}}, Color::Black);
    Seen& seen = seen_[(link_hash >> 32) % kSeenSlots];
    // A connection that is still being met is put in again before it would drop out.
    if (seen.hash == link_hash && count_ - seen.count < std::uint64_t(kBlockSize * kBlocks * 3 / 4))
        return false;
    seen = {link_hash, count_};

    Block& block = blocks_[count_ / kBlockSize % kBlocks];
    if (count_++ % kBlockSize == 0) block.cells.clear();
    const int slot = block.cells.add(link.stones | link.carrier);
    block.stones[slot] = link.stones;
    block.links[slot] = link;
    return true;
}

bool LearnedVcCache::seed(HSearch& search, Color color, std::uint64_t first) const {
    if (search.graph().joined()) return false;
    const Stones& stones = search.stones();
    const std::uint64_t end = (count_ + kBlockSize - 1) / kBlockSize;
    bool news = false;
    for (std::uint64_t i = std::max(first / kBlockSize, end - std::min<std::uint64_t>(end, kBlocks)); i < end;
         ++i) {
        const Block& block = blocks_[i % kBlocks];
        for (const int slot : Each(block.cells.avoiding(stones[opponent(color)]))) {
            const Cells missing = block.stones[slot] - stones[color];
            if (missing.size() <= 1) news |= seed_link(search, block.links[slot], missing);
        }
    }
    return news;
}

ZIGGURAT_KERNEL_END
