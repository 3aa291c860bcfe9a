#include "engine/kernel/state/vc_state.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "engine/kernel/inferior/regions.h"

ZIGGURAT_KERNEL_BEGIN

namespace {

// For one player's H-search. The rest of the memory is for snapshots, since a search that finds none to
// resume from costs several times as much.
std::size_t table_bytes(std::size_t bytes) {
    constexpr std::size_t kLargestTable = kWords * (std::size_t{3} << 20);
    return std::min(bytes / 4, kLargestTable);
}

template <int Capacity>
int smallest(const CarrierList<Capacity>& list) {
    int best = std::countr_zero(list.live());
    for (const int slot : Each(list.live())) {
        if (list[slot].size() < list[best].size()) best = slot;
    }
    return best;
}

// A small union of semis that has the same cells in common as all of them.
Cells threat_support(const VcList& link) {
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

VcState::VcState(const Context& context, const Path& path, std::size_t bytes, std::size_t learned_bytes)
    : context_(context),
      path_(path),
      black_(context.grid, context.templates, context.rules, Color::Black, table_bytes(bytes)),
      white_(context.grid, context.templates, context.rules, Color::White, table_bytes(bytes)),
      learned_vcs_{{LearnedVcCache(learned_bytes / 2), LearnedVcCache(learned_bytes / 2)}},
      snapshots_(bytes - 2 * table_bytes(bytes)) {}

const HSearch& VcState::connections(Color color, HSearch::Goal goal, const Budget& budget,
                                    const Cells& idle) {
    HSearch& hsearch = search(color);
    if (!has_found(color)) {
        const Snapshot* earlier = nullptr;
        for (int depth = path_.depth; depth >= 0 && earlier == nullptr; --depth) {
            earlier = snapshots_.find(path_.positions[depth], color);
        }
        if (earlier != nullptr) {
            hsearch.resume(stones(), *earlier, idle);
        } else {
            hsearch.start(stones(), fresh_reach_);
        }
        started_[color] = true;
        seeded_[color] = 0;
    }
    learned_vcs_[color].seed(hsearch, color, std::exchange(seeded_[color], learned_vcs_[color].count()));
    hsearch.run(goal, budget);
    return hsearch;
}

const HSearch& VcState::record(Color color, Recorder& recorder, const Budget& budget) {
    HSearch& hsearch = search(color);
    hsearch.start(stones(), HSearch::Reach::Usual, &recorder);
    hsearch.run(HSearch::Goal::Everything, budget);
    started_[color] = false;  // The search must not go on once the recorder is gone.
    return hsearch;
}

void VcState::widen() {
    for (const Color color : kColors) {
        if (!has_found(color)) continue;
        search(color).start(stones(), HSearch::Reach::Wide);
        started_[color] = true;
        seeded_[color] = 0;
    }
}

Verdict VcState::compute(Color mover, const Budget& budget, std::optional<Color> only, const Cells& idle) {
    for (const Color color : kColors) {
        if (grid().spans(color, stones()[color])) return {color, {}, {}, {}};
    }
    if (only == opponent(mover)) return threats(mover, budget, idle);

    const VcList& ours = connections(mover, HSearch::Goal::Semi, budget, idle).across();
    if (!ours.semis.empty()) {
        const int slot = smallest(ours.semis);
        return {mover, ours.keys[slot], {}, ours.semis[slot]};
    }
    if (!ours.fulls.empty()) return {mover, {}, {}, ours.fulls[smallest(ours.fulls)]};
    return only ? Verdict{{}, {}, grid().empty(stones()), {}} : threats(mover, budget);
}

Verdict VcState::threats(Color mover, const Budget& budget, const Cells& idle) {
    const Color other = opponent(mover);
    const VcList& theirs = connections(other, HSearch::Goal::Full, budget, idle).across();
    if (!theirs.fulls.empty()) return {other, {}, {}, theirs.fulls[smallest(theirs.fulls)]};
    const Cells mustplay = theirs.semi_core & grid().empty(stones());
    return {mustplay.empty() ? std::optional(other) : std::nullopt, {}, mustplay, threat_support(theirs)};
}

Stones VcState::captured_regions(RuleCounts& counts) const {
    Stones captured;
    if (!context_.rules.fill_in || !context_.rules.captured_regions) return captured;
    Cells taken;
    for (const Color color : kColors) {
        if (!has_found(color)) continue;
        const HSearch& hsearch = found(color);
        const Regions regions(grid(), stones(), color);
        const auto try_link = [&](const VcList& link) {
            for (const int slot : Each(link.fulls.live())) {
                const Cells region = regions.around(link.fulls[slot]);
                if (region.intersects(taken) || regions.groups_touching(region) != 2) continue;
                captured[color] |= link.fulls[slot];
                taken |= region;
                counts.add<&Rules::captured_regions>();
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

bool VcState::has_found(Color color) const {
    return started_[color] && (color == Color::Black ? black_ : white_).stones() == stones();
}

const HSearch& VcState::found(Color color) const {
    assert(has_found(color));
    return color == Color::Black ? black_ : white_;
}

void VcState::keep() {
    for (const Color color : kColors) {
        if (has_found(color)) search(color).save(snapshots_);
    }
}

bool VcState::kept() const {
    return snapshots_.find(stones(), Color::Black) != nullptr &&
           snapshots_.find(stones(), Color::White) != nullptr;
}

void VcState::clear() {
    snapshots_.clear();
    for (LearnedVcCache& learned_vcs : learned_vcs_.values) learned_vcs.clear();
    started_ = {};
}

ZIGGURAT_KERNEL_END
