// Where H-search begins: from the bare position, or from the connections of an earlier position.

#include "engine/kernel/connections/hsearch.h"

#include "engine/kernel/inferior/rings.h"

ZIGGURAT_KERNEL_BEGIN

HSearch::HSearch(const Grid& grid, const Templates& templates, const Rules& rules, Color color,
                 std::size_t bytes)
    : grid_(grid),
      templates_(templates),
      rules_(rules),
      color_(color),
      table_(bytes),
      and_queue_(table_.capacity()),
      or_queue_(table_.capacity()) {
    for (const Cell cell : grid.all()) {
        Cells near = Cells::of(cell);
        for (int distance = 0; distance < rules.semi_reach; ++distance) near = grid.grow(near);
        semi_reach_[0][index(cell)] = near;
        semi_reach_[1][index(cell)] = grid.grow(grid.grow(near));
    }
}

void HSearch::start(const Stones& stones, Reach reach, Recorder* recorder) {
    prepare(stones, {});
    reach_ = reach;
    recorder_ = recorder;
    if (graph_.joined()) return;
    graph_.nodes().for_each([&](Node node) { seed_base(node); });
    seed_templates(grid_.all() - stones[opponent(color_)]);
}

void HSearch::resume(const Stones& stones, const Snapshot& earlier, const Cells& idle) {
    const Color other = opponent(color_);
    assert(earlier.stones[color_].subset_of(stones[color_]) &&
           earlier.stones[other].subset_of(stones[other]));
    prepare(stones, earlier.groups);
    if (graph_.joined()) return;
    idle_ = idle & graph_.empty();
    const Cells gained = stones[color_] - earlier.stones[color_];
    const Cells lost = stones[other] - earlier.stones[other];

    NodeSet grown;
    for (const Cell cell : gained) grown.insert(graph_.node_of(cell));

    const Cells* carriers = earlier.carriers.data();
    const Cell* keys = earlier.keys.data();
    for (const Snapshot::LinkHeader& link : earlier.links) {
        const std::span fulls(carriers, link.fulls);
        const std::span semis(carriers + link.fulls, link.semis);
        const Node from = graph_.node_of(link.from);
        const Node to = graph_.node_of(link.to);
        if (from != kNoNode && to != kNoNode && !idle_.intersects(cells_of(from) | cells_of(to))) {
            // Most links are far from the new stones. Merging them would send each through the OR rule again.
            const auto shrinks = [&](const Cells& carrier) { return carrier.intersects(gained); };
            const bool untouched =
                gained.empty() ||
                (!grown.contains(from) && !grown.contains(to) && !graph_.adjacent(from).contains(to) &&
                 std::none_of(carriers, carriers + link.fulls + link.semis, shrinks));
            if (untouched) {
                copy_link(from, to, fulls, semis, keys, lost);
            } else if (from != to && !graph_.adjacent(from).contains(to)) {
                const bool same_ends =
                    from == link.from && to == link.to && !gained.intersects(cells_of(from) | cells_of(to));
                merge_link(from, to, fulls, semis, keys, lost, same_ends);
            }
        }
        carriers += link.fulls + link.semis;
        keys += link.semis;
    }
    grown.for_each([&](Node node) {
        seed_base(node);
        for (const Cell cell : graph_.adjacent(node).cells) extend(node_named(cell), node, {});
    });
    const Cells woken = (earlier.idle - idle_) & graph_.empty();
    for (const Cell cell : woken) {
        seed_base(node_named(cell));
        graph_.adjacent(node_named(cell)).for_each([&](Node node) { extend(node, node_named(cell), {}); });
    }
    seed_templates(gained | woken);
}

void HSearch::assume(Node from, Node to, const Cells& carrier, std::optional<Cell> key) {
    if (from == to || graph_.adjacent(from).contains(to)) return;
    if (key) {
        add_semi(from, to, carrier, *key);
    } else {
        add_full(from, to, carrier);
    }
}

void HSearch::prepare(const Stones& stones, const Cells& old_names) {
    stones_ = stones;
    idle_ = {};
    reach_ = Reach::Usual;
    recorder_ = nullptr;
    graph_.build(grid_, stones, color_, old_names);
    table_.clear();
    and_queue_.clear();
    or_queue_.clear();
    partners_.fill({});
    table_.open(kEdgeNodes[0], kEdgeNodes[1], grid_.all());  // This VcList must never lack room.
    if (rules_.captured_overlap) find_captures();
}

// A stone on v captures two empty cells a and b when a line of three of our stones lies behind them:
//
//        v
//       a b
//      X X X
void HSearch::find_captures() {
    captures_.fill({});
    const Rings rings(grid_, stones_);
    const Cells& empty = graph_.empty();
    const Cells captors = empty | stones_[color_];
#pragma GCC unroll 6
    for (int d = 0; d < 6; ++d) {
        const int next = (d + 1) % 6;
        const Cells walled = rings.two(color_, d) & empty;
        for (const Cell cell : captors& grid_.facing(walled, d) & grid_.facing(walled, next)) {
            captures_[index(graph_.node_of(cell))] |= {grid_.neighbour(cell, d), grid_.neighbour(cell, next)};
        }
    }
}

// Nodes that touch have a full with an empty carrier. Those are never stored, only extended.
void HSearch::seed_base(Node node) {
    graph_.adjacent(node).for_each([&](Node neighbour) { extend(node, neighbour, {}); });
}

// Seeds the single-stone templates that end on one of `cells`, and the other shapes that need a stone there.
void HSearch::seed_templates(const Cells& cells) {
    if (!rules_.templates) return;
    const Cells& blocked = stones_[opponent(color_)];
    const auto seed = [&](const Templates::Placement& placement, Rule rule) {
        if (placement.cells.intersects(blocked)) return;
        const Node end = graph_.node_of(placement.end);
        const Node edge = kEdgeNodes[placement.side];
        if (end == edge || graph_.adjacent(end).contains(edge)) return;
        const Cells carrier = (placement.cells & graph_.empty()).without(placement.end);
        if (add_full(end, edge, carrier) && recorder_ != nullptr) {
            recorder_->record(rule, {ConnectionKind::Full, end, edge, carrier});
        }
    };
    for (const Cell cell : cells) {
        for (const Templates::Placement& placement : templates_.ending_on(color_, cell)) {
            seed(placement, Rule::Template);
        }
    }
    for (const Cell cell : cells& stones_[color_]) {
        for (const Templates::Placement& placement : templates_.escaping_to(color_, cell)) {
            seed(placement, Rule::Ladder);
        }
    }
    for (const int side : {0, 1}) {
        templates_.matcher().match(stones_, color_, side, cells & stones_[color_],
                                   [&](Cell end, const Cells& carrier) {
                                       seed({carrier, end, static_cast<std::uint8_t>(side)}, Rule::Template);
                                   });
    }
}

// The opponent's stones only remove connections, so what is left needs no checking.
void HSearch::copy_link(Node from, Node to, std::span<const Cells> fulls, std::span<const Cells> semis,
                        const Cell* keys, const Cells& lost) {
    VcList* link = table_.open(from, to, grid_.all());
    if (link == nullptr) return;
    bool weakened = false;
    for (const Cells& carrier : fulls) {
        if (carrier.intersects(lost)) {
            weakened = true;
        } else {
            link->fulls.add(carrier);
            link->weak_spots &= carrier;
        }
    }
    for (std::size_t i = 0; i < semis.size(); ++i) {
        if (!semis[i].intersects(lost)) link->append_semi(semis[i], keys[i]);
    }
    if (!link->fulls.empty()) mark_combined(*link, link->fulls.live());
    if (weakened) {
        link->fresh = link->semis.live();
        queue_or(*link);
    }
}

// Our own stones shrink carriers, turn the semis they were the key of into fulls, and merge nodes. A full
// that merely shrank is not combined again: what that would find also comes through the new stone.
void HSearch::merge_link(Node from, Node to, std::span<const Cells> fulls, std::span<const Cells> semis,
                         const Cell* keys, const Cells& lost, bool same_ends) {
    VcList* link = table_.open(from, to, grid_.all());
    if (link == nullptr) return;
    const Cells& empty = graph_.empty();
    for (const Cells& carrier : fulls) {
        if (carrier.intersects(lost)) continue;
        if (same_ends) {
            const int slot = link->admit_full(carrier & empty, grid_.all());
            if (slot != VcList::kRejected) mark_combined(*link, slot_bit(slot));
        } else {
            add_full(from, to, carrier & empty);
        }
    }
    for (std::size_t i = 0; i < semis.size(); ++i) {
        if (semis[i].intersects(lost)) continue;
        if (empty.contains(keys[i])) {
            add_semi(from, to, semis[i] & empty, keys[i]);
        } else {
            add_full(from, to, semis[i] & empty);
        }
    }
}

// The semis that only a wide search finds are too many to hand down.
Slots HSearch::semis_to_save(const VcList& link) const {
    const bool far = reach_ == Reach::Wide && graph_.is_empty(link.from) && graph_.is_empty(link.to) &&
                     !semi_reach_[0][index(link.from)].contains(cell_of(link.to));
    return far ? 0 : link.semis.live();
}

void HSearch::save(SnapshotArena& arena) const {
    if (!and_queue_.empty() || !or_queue_.empty() || graph_.joined()) return;
    std::size_t links = 0;
    std::size_t fulls = 0;
    std::size_t semis = 0;
    for (const VcList& link : table_.links()) {
        links += static_cast<std::size_t>((link.fulls.live() | semis_to_save(link)) != 0);
        fulls += std::popcount(link.fulls.live());
        semis += std::popcount(semis_to_save(link));
    }
    Snapshot* snapshot = arena.allocate(stones_, color_, links, fulls, semis);
    if (snapshot == nullptr) return;
    snapshot->groups = graph_.groups();
    snapshot->idle = idle_;
    Snapshot::LinkHeader* header = snapshot->links.data();
    Cells* carrier = snapshot->carriers.data();
    Cell* key = snapshot->keys.data();
    for (const VcList& link : table_.links()) {
        const Slots saved = semis_to_save(link);
        if ((link.fulls.live() | saved) == 0) continue;
        *header++ = {link.from, link.to, static_cast<std::uint8_t>(std::popcount(link.fulls.live())),
                     static_cast<std::uint8_t>(std::popcount(saved))};
        for (const int slot : Each(link.fulls.live())) *carrier++ = link.fulls[slot];
        for (const int slot : Each(saved)) {
            *carrier++ = link.semis[slot];
            *key++ = link.keys[slot];
        }
    }
}

ZIGGURAT_KERNEL_END
