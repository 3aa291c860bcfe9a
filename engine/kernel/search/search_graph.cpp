#include "engine/kernel/search/search_graph.h"

#include <algorithm>
#include <span>
#include <utility>

ZIGGURAT_KERNEL_BEGIN

namespace {

// A full graph holds the most visited nodes, which have several edges each.
std::size_t bytes_per_node(int cells) {
    constexpr std::size_t kEdges = 6;
    constexpr std::size_t kHeapOverhead = 48;
    return sizeof(GraphNode) + cells * sizeof(GraphNode::Unopened) + kEdges * sizeof(GraphEdge) +
           kHeapOverhead;
}

}  // namespace

GraphEdge* GraphNode::edge_for(Cell cell) {
    const auto found = std::ranges::find(edges, cell, &GraphEdge::cell);
    return found == edges.end() ? nullptr : &*found;
}

GraphEdge& GraphNode::open_next() {
    const Unopened next = unopened.back();
    unopened.pop_back();
    return edges.emplace_back(GraphEdge{.cell = next.cell, .prior = next.prior / Unopened::kPriorUnit});
}

SearchGraph::SearchGraph(std::size_t bytes, int cells)
    : bucket_count_(std::clamp<std::size_t>(bytes / (sizeof(Bucket) + kWays * bytes_per_node(cells)), 1,
                                            UINT32_MAX / kWays)),
      buckets_(bucket_count_ * sizeof(Bucket)) {}

SearchGraph::Bucket& SearchGraph::bucket_of(const PositionKey& key) {
    Bucket& bucket = buckets_.as<Bucket>()[(key.hash() >> 32) * bucket_count_ >> 32];
    if (std::exchange(bucket.generation, generation_) != generation_) bucket.used = 0;
    return bucket;
}

NodeHandle SearchGraph::find(const PositionKey& key) {
    const Bucket& bucket = bucket_of(key);
    for (const std::uint32_t slot : std::span(bucket.slots).first(bucket.used)) {
        if (nodes_[slot].key == key) return {slot, nodes_[slot].serial};
    }
    return {};
}

GraphNode* SearchGraph::get(NodeHandle handle) {
    return handle.serial != 0 && nodes_[handle.slot].serial == handle.serial ? &nodes_[handle.slot] : nullptr;
}

NodeHandle SearchGraph::insert(GraphNode node) {
    Bucket& bucket = bucket_of(node.key);
    std::uint32_t slot = 0;
    if (bucket.used < kWays) {
        // Slots are handed out in order, so that only as much memory is touched as is used.
        slot = bucket.slots[bucket.used++] = slots_used_++;
        if (slot == nodes_.size()) nodes_.emplace_back();
    } else {
        // A node's visits count for half with each search that has not needed it.
        const auto worth = [&](std::uint32_t each) {
            return std::uint64_t{nodes_[each].visits} << 8 >>
                   std::min<std::uint32_t>(age_ - nodes_[each].age, 63);
        };
        slot = std::ranges::min(bucket.slots, {}, worth);
    }
    last_serial_ = last_serial_ == UINT32_MAX ? 1 : last_serial_ + 1;
    node.serial = last_serial_;
    touch(node);
    nodes_[slot] = std::move(node);
    return {slot, last_serial_};
}

void SearchGraph::clear() {
    ++generation_;
    slots_used_ = 0;
}

ZIGGURAT_KERNEL_END
