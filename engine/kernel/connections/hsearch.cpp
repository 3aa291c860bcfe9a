// The rules of H-search.

#include "engine/kernel/connections/hsearch.h"

#include <vector>

ZIGGURAT_KERNEL_BEGIN

bool HSearch::run(Goal goal, const Budget& budget) {
    constexpr unsigned kStepsPerClockCheck = 256;
    for (unsigned step = 1; !reached(goal); ++step) {
        if (step % kStepsPerClockCheck == 0 && budget.interrupted()) return false;
        // All ANDs come first, so that each OR sees a whole batch of new semis.
        if (!and_queue_.empty()) {
            apply_and(*and_queue_.pop());
        } else if (!or_queue_.empty()) {
            apply_or(*or_queue_.pop());
        } else {
            break;
        }
    }
    return true;
}

// The AND rule. A new full meets only the fulls combined before it, so each pair of fulls meets once.
void HSearch::apply_and(VcList& link) {
    link.awaits_and = false;
    const Slots waiting = link.fulls.live() & ~link.combined;
    for (const int slot : Each(waiting)) {
        const Cells carrier = link.fulls[slot];
        extend(link.from, link.to, carrier);
        extend(link.to, link.from, carrier);
    }
    mark_combined(link, waiting);
}

void HSearch::mark_combined(VcList& link, Slots fulls) {
    link.combined |= fulls;
    partners_[index(link.from)].insert(link.to);
    partners_[index(link.to)].insert(link.from);
}

// Chains through an edge are left out: a path between the edges never needs one.
void HSearch::extend(Node end, Node middle, const Cells& carrier) {
    if (is_edge(middle) || idle_.intersects(cells_of(end) | cells_of(middle))) return;
    if (graph_.is_empty(middle)) {
        extend_as<ConnectionKind::Semi>(end, middle, carrier);
    } else {
        extend_as<ConnectionKind::Full>(end, middle, carrier);
    }
}

NodeSet HSearch::linkable(Node end, ConnectionKind kind) const {
    NodeSet nodes = graph_.nodes();
    if (kind == ConnectionKind::Semi && graph_.is_empty(end)) {
        nodes.cells &= semi_reach_[static_cast<int>(reach_)][index(end)] | graph_.groups();
    }
    const NodeSet& adjacent = graph_.adjacent(end);
    nodes.cells -= idle_ | adjacent.cells | cells_of(end);
    nodes.edges &= ~(adjacent.edges | (is_edge(end) ? 1U << (index(end) - kMaxCells) : 0));
    return nodes;
}

// The AND rule, for full(end, middle, carrier) and each full that goes on from `middle`.
template <ConnectionKind Kind>
void HSearch::extend_as(Node end, Node middle, const Cells& carrier) {
    const Full first{end, middle, carrier};
    const NodeSet targets = linkable(end, Kind) - carrier;
    (graph_.adjacent(middle) & targets).for_each([&](Node far) {
        conclude<Kind>(first, {middle, far, {}}, {});
    });

    const Cells end_cell = cells_of(end);
    const Cells near_captures = captures(end) | captures(middle);
    (partners_[index(middle)] & targets).for_each([&](Node far) {
        const VcList& onward = table_(middle, far);
        const Cells taken = (carrier - near_captures - captures(far)) | end_cell;
        for (const int slot : Each(onward.fulls.avoiding(taken) & onward.combined)) {
            const Cells second = onward.fulls[slot];
            Cells captured;
            if (const Cells shared = carrier & second; shared.any()) {
                for (const Node captor : {middle, end, far}) {
                    if (captures(captor).intersects(shared - captured)) captured |= captures(captor);
                }
                captured -= end_cell | cells_of(middle) | cells_of(far);
            }
            conclude<Kind>(first, {middle, far, second}, captured);
        }
    });
}

template <ConnectionKind Kind>
[[gnu::always_inline]] inline void HSearch::conclude(const Full& first, const Full& second,
                                                     const Cells& captured) {
    constexpr bool kSemi = Kind == ConnectionKind::Semi;
    const Cell key = cell_of(first.to);
    Cells carrier = first.carrier | second.carrier | captured;
    if (kSemi) carrier = carrier.with(key);
    const bool added =
        kSemi ? add_semi(first.from, second.to, carrier, key) : add_full(first.from, second.to, carrier);
    if (added && recorder_ != nullptr) [[unlikely]] {
        const std::array<Recorder::Claim, 2> premises{
            {{ConnectionKind::Full, first.from, first.to, first.carrier},
             {ConnectionKind::Full, second.from, second.to, second.carrier}}};
        recorder_->record(Rule::And, {Kind, first.from, second.to, carrier},
                          kSemi ? std::optional(key) : std::nullopt, premises, captured);
    }
}

// The OR rule. A further full is useful only if it avoids a weak spot of the known fulls, so the semis
// that avoid each weak spot are tried together.
void HSearch::apply_or(VcList& link) {
    link.awaits_or = false;
    const Slots fresh = link.fresh & link.semis.live();
    link.fresh = 0;
    if (fresh == 0) return;
    const Cells hopeless = link.semis.common(fresh);
    if (link.fulls.empty() && !unite(link, link.semis.live(), {})) return;

    Slots failed = 0;
    for (const Cell spot : link.weak_spots - hopeless) {
        if (!link.weak_spots.contains(spot)) continue;
        const Slots semis = link.semis.avoiding(Cells::of(spot));
        if ((semis & fresh) == 0 || (semis & ~failed) == 0 || unite(link, semis, Cells::of(spot))) continue;
        if (!captures(link.from).contains(spot) && !captures(link.to).contains(spot)) failed = semis;
    }
}

// Makes a full from as few cells as it can of `semis`, if these have only captured cells in common.
// A capture that would bring an `avoided` cell into the carrier is not used.
bool HSearch::unite(VcList& link, Slots semis, const Cells& avoided) {
    std::array captives{captures(link.from), captures(link.to)};
    for (Cells& cells : captives) cells = cells.intersects(avoided) ? Cells() : cells;
    const Cells capturable = captives[0] | captives[1];
    if (semis == 0 || !link.semis.common(semis).subset_of(capturable)) return false;

    Slots used = 0;
    Cells carrier;
    for (Cells shared = grid_.all(); !shared.subset_of(capturable) || used == 0;) {
        int best = 0;
        int least = INT32_MAX;
        for (const int slot : Each(used == 0 ? semis : semis & ~link.semis.containing(shared - capturable))) {
            const Cells semi = link.semis[slot];
            const int cost = (semi | carrier).size() + (semi & shared).size();
            best = cost < least ? slot : best;
            least = cost < least ? cost : least;
        }
        used |= slot_bit(best);
        carrier |= link.semis[best];
        shared &= link.semis[best];
    }
    if (std::popcount(used) > 2) {
        for (const int slot : Each(used)) {
            const Slots others = used & ~slot_bit(slot);
            if (others != 0 && link.semis.common(others).subset_of(capturable)) used = others;
        }
        carrier = {};
        for (const int slot : Each(used)) carrier |= link.semis[slot];
    }
    const Cells shared = link.semis.common(used);
    Cells captured;
    for (const Cells& cells : captives) {
        if (cells.intersects(shared - captured)) captured |= cells;
    }
    captured -= cells_of(link.from) | cells_of(link.to);
    carrier |= captured;

    // Removing a semi leaves its carrier in the slot, so the premises can still be read afterwards.
    if (add_full(link.from, link.to, carrier) && recorder_ != nullptr) [[unlikely]] {
        std::vector<Recorder::Claim> premises;
        for (const int slot : Each(used)) {
            premises.push_back({ConnectionKind::Semi, link.from, link.to, link.semis[slot]});
        }
        recorder_->record(Rule::Or, {ConnectionKind::Full, link.from, link.to, carrier}, {}, premises,
                          captured);
    }
    return true;
}

bool HSearch::add_full(Node from, Node to, const Cells& carrier) {
    VcList* link = table_.open(from, to, grid_.all());
    if (link == nullptr || link->admit_full(carrier, grid_.all()) == VcList::kRejected) return false;
    if (!link->awaits_and) and_queue_.push(link);
    link->awaits_and = true;
    return true;
}

bool HSearch::add_semi(Node from, Node to, const Cells& carrier, Cell key) {
    constexpr int kLargestBetweenCells = 7;  // Larger ones are many, and seldom lead to a full that matters.
    if (graph_.is_empty(from) && graph_.is_empty(to) && carrier.size() > kLargestBetweenCells) return false;
    VcList* link = table_.open(from, to, grid_.all());
    if (link == nullptr) return false;
    if (!link->admit_semi(carrier, key)) return false;
    queue_or(*link);
    return true;
}

void HSearch::queue_or(VcList& link) {
    if (link.awaits_or || !link.semi_core.subset_of(captures(link.from) | captures(link.to))) return;
    link.awaits_or = true;
    or_queue_.push(&link);
}

ZIGGURAT_KERNEL_END
