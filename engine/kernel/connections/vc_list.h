#pragma once

#include <array>
#include <cstdint>

#include "engine/kernel/connections/carrier_list.h"
#include "engine/kernel/connections/graph.h"

ZIGGURAT_KERNEL_BEGIN

// The virtual connections known between two nodes that do not touch. No carrier contains another of its own
// kind, and no semi contains a full.
struct VcList {
    static constexpr int kMaxFulls = 8;
    static constexpr int kMaxSemis = 16;
    static constexpr int kRejected = -1;

    CarrierList<kMaxFulls> fulls;
    CarrierList<kMaxSemis> semis;
    Cells weak_spots;  // Common to all fulls, or the whole board if there is none.
    Cells semi_core;   // Likewise for the semis.
    Node from;
    Node to;
    Slots combined;   // Fulls that have been through the AND rule.
    Slots fresh;      // Semis that have not been through the OR rule.
    Slots narrowing;  // Semis on which semi_core may depend.
    bool awaits_and;
    bool awaits_or;
    std::array<Cell, kMaxSemis> keys;

    void reset(Node a, Node b, const Cells& all) {
        fulls.clear();
        semis.clear();
        weak_spots = semi_core = all;
        from = a;
        to = b;
        combined = fresh = narrowing = 0;
        awaits_and = awaits_or = false;
    }

    // A full is worth having if it covers a weak spot or improves on a known full. This is the limit that
    // keeps H-search polynomial. Returns its slot, or kRejected.
    int admit_full(const Cells& carrier, const Cells& all) {
        const Slots improved = fulls.containing(carrier);
        if (improved == 0 && (weak_spots.subset_of(carrier) || fulls.full())) return kRejected;
        if (fulls.within(carrier) != 0) return kRejected;
        fulls.remove(improved);
        combined &= ~improved;
        weak_spots &= carrier;
        if (const Slots needless = semis.containing(carrier); needless != 0) {
            semis.remove(needless);
            semi_core = all;
            narrowing = 0;
            for (const int slot : Each(semis.live())) narrow(slot, semis[slot]);
        }
        return fulls.add(carrier);
    }

    bool admit_semi(const Cells& carrier, Cell key) {
        if ((fulls.within(carrier) | semis.within(carrier)) != 0) return false;
        const Slots improved = semis.containing(carrier);
        semis.remove(improved);
        if (semis.full() && !make_room(carrier)) return false;
        const bool inherits = (improved & narrowing) != 0;
        narrowing &= semis.live();
        const Slots slot = slot_bit(append_semi(carrier, key));
        narrowing |= inherits ? slot : 0;
        fresh |= slot;
        return true;
    }

    // For a semi already known to belong.
    int append_semi(const Cells& carrier, Cell key) {
        const int slot = semis.add(carrier);
        keys[slot] = key;
        narrow(slot, carrier);
        return slot;
    }

  private:
    void narrow(int slot, const Cells& carrier) {
        narrowing |= static_cast<Slots>(!semi_core.subset_of(carrier)) << slot;
        semi_core &= carrier;
    }

    // Drops the largest semi that the core can do without, if the newcomer is smaller or narrows the core.
    bool make_room(const Cells& carrier) {
        int largest = semi_core.subset_of(carrier) ? carrier.size() : 0;
        Slots victim = 0;
        for (const int slot : Each(semis.live() & ~narrowing)) {
            const int size = semis[slot].size();
            victim = size > largest ? slot_bit(slot) : victim;
            largest = size > largest ? size : largest;
        }
        semis.remove(victim);
        return victim != 0;
    }
};

ZIGGURAT_KERNEL_END
