#include "engine/knowledge/line.h"

#include <algorithm>
#include <utility>

#include "engine/inferior/inferior_moves.h"
#include "engine/inferior/regions.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

template <int Capacity>
int smallest(const CarrierList<Capacity>& list) {
    int best = std::countr_zero(list.live());
    for (const int slot : Each(list.live())) {
        if (list[slot].size() < list[best].size()) best = slot;
    }
    return best;
}

// A small union of semis that has the same cells in common as all of them.
Cells threat_support(const Link& link) {
    Slots needed = link.semis.live();
    for (Slots untried = needed; untried != 0;) {
        int largest = std::countr_zero(untried);
        for (const int slot : Each(untried)) {
            if (link.semis[slot].size() > link.semis[largest].size()) largest = slot;
        }
        untried &= ~slot_bit(largest);
        const Slots others = needed & ~slot_bit(largest);
        if (others != 0 && link.semis.common(others) == link.semi_core) needed = others;
    }
    Cells support;
    for (const int slot : Each(needed)) support |= link.semis[slot];
    return support;
}

}  // namespace

Line::Line(const Context& context, std::size_t bytes)
    : context_(context),
      black_(context.grid, context.templates, context.rules, Color::Black, bytes / 4),
      white_(context.grid, context.templates, context.rules, Color::White, bytes / 4),
      snapshots_(bytes / 2) {}

void Line::reset(const Stones& stones) {
    depth_ = 0;
    positions_[0] = stones;
    started_ = {};
    fresh_reach_ = HSearch::Reach::Usual;
}

void Line::play(Color color, Cell cell) {
    assert(empty().contains(cell));
    push(stones());
    positions_[depth_][color].insert(cell);
}

void Line::push(const Stones& stones) { positions_[++depth_] = stones; }

Filling Line::fill_in_with_reasons() {
    return fill_in_richly(grid(), context_.rules, positions_[depth_], counts_);
}

Cells Line::useful_moves(Color mover, const Cells& mustplay, std::vector<InferiorMove>* reasons) const {
    return ZIGGURAT_VARIANT::useful_moves(grid(), context_.rules, stones(), mover, mustplay, counts_,
                                          reasons);
}

const HSearch& Line::connections(Color color, HSearch::Goal goal, const Budget& budget) {
    HSearch& hsearch = search(color);
    if (!started_[color] || hsearch.stones() != stones()) {
        const Snapshot* earlier = nullptr;
        for (int depth = depth_; depth >= 0 && earlier == nullptr; --depth) {
            earlier = snapshots_.find(positions_[depth], color);
        }
        if (earlier != nullptr) {
            hsearch.resume(stones(), *earlier);
        } else {
            hsearch.start(stones(), fresh_reach_);
        }
        started_[color] = true;
        seeded_[color] = 0;
    }
    shelves_[color].seed(hsearch, color, std::exchange(seeded_[color], shelves_[color].count()));
    hsearch.run(goal, budget);
    return hsearch;
}

const HSearch& Line::record(Color color, Recorder& recorder, const Budget& budget) {
    HSearch& hsearch = search(color);
    hsearch.start(stones(), HSearch::Reach::Usual, &recorder);
    hsearch.run(HSearch::Goal::Everything, budget);
    started_[color] = false;  // The search must not go on once the recorder is gone.
    return hsearch;
}

void Line::widen() {
    for (const Color color : kColors) {
        search(color).start(stones(), HSearch::Reach::Wide);
        started_[color] = true;
        seeded_[color] = 0;
    }
}

Verdict Line::judge(Color mover, const Budget& budget) {
    for (const Color color : kColors) {
        if (grid().spans(color, stones()[color])) return {color, {}, {}, {}};
    }

    const Link& ours = connections(mover, HSearch::Goal::Semi, budget).across();
    if (!ours.semis.empty()) {
        const int slot = smallest(ours.semis);
        return {mover, ours.keys[slot], {}, ours.semis[slot]};
    }
    if (!ours.fulls.empty()) return {mover, {}, {}, ours.fulls[smallest(ours.fulls)]};
    return threats(mover, budget);
}

Verdict Line::threats(Color mover, const Budget& budget) {
    const Color other = opponent(mover);
    const Link& theirs = connections(other, HSearch::Goal::Full, budget).across();
    if (!theirs.fulls.empty()) return {other, {}, {}, theirs.fulls[smallest(theirs.fulls)]};
    const Cells mustplay = theirs.semi_core & empty();
    return {mustplay.empty() ? std::optional(other) : std::nullopt, {}, mustplay, threat_support(theirs)};
}

Stones Line::captured_regions() const {
    Stones captured;
    if (!context_.rules.fill_in || !context_.rules.captured_regions) return captured;
    Cells taken;
    for (const Color color : kColors) {
        const HSearch& hsearch = color == Color::Black ? black_ : white_;
        const Regions regions(grid(), stones(), color);
        const auto try_link = [&](const Link& link) {
            for (const int slot : Each(link.fulls.live())) {
                const Cells region = regions.around(link.fulls[slot]);
                if (region.intersects(taken) || regions.groups_touching(region) != 2) continue;
                captured[color] |= link.fulls[slot];
                taken |= region;
                counts_.add<&Rules::captured_regions>();
            }
        };
        const NodeSet groups{hsearch.graph().groups(), NodeSet::kBothEdges};
        for (const Cell name : groups.cells) {
            groups.for_each([&](Node other) {
                if (other > node_named(name)) try_link(hsearch.table()(node_named(name), other));
            });
        }
    }
    return captured;
}

void Line::keep_connections() {
    for (const Color color : kColors) {
        if (started_[color] && search(color).stones() == stones()) search(color).save(snapshots_);
    }
}

bool Line::has_kept_connections() const {
    return snapshots_.find(stones(), Color::Black) != nullptr &&
           snapshots_.find(stones(), Color::White) != nullptr;
}

void Line::forget_connections() {
    snapshots_.clear();
    for (LinkShelf& shelf : shelves_.values) shelf.clear();
    started_ = {};
}

ByColor<float> Line::measure() {
    circuit_.clear_currents();
    ByColor<float> result;
    for (const Color color : kColors) {
        const HSearch& hsearch = search(color);
        assert(started_[color] && hsearch.stones() == stones());
        result[color] = circuit_.measure(hsearch.graph(), hsearch.table().links());
    }
    return result;
}

ByColor<float> Line::measure_stones() {
    circuit_.clear_currents();
    ByColor<float> result;
    for (const Color color : kColors) {
        plain_graph_.build(grid(), stones(), color);
        result[color] = circuit_.measure(plain_graph_, {});
    }
    return result;
}

ZIGGURAT_KERNEL_END
