#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/kernel/cells/variant.h"

#if ZIGGURAT_AVX2
#include <immintrin.h>
#endif

ZIGGURAT_KERNEL_BEGIN

// A choice among the slots of a CarrierList: slot i is bit i.
using Slots = std::uint32_t;

constexpr Slots slot_bit(int slot) { return Slots{1} << slot; }

// for (const int slot : Each(slots))
class Each {
  public:
    constexpr explicit Each(Slots slots) : slots_(slots) {}
    constexpr Each begin() const { return *this; }
    static constexpr Each end() { return Each(0); }
    constexpr int operator*() const { return std::countr_zero(slots_); }
    constexpr void operator++() { slots_ &= slots_ - 1; }
    constexpr bool operator==(const Each& other) const { return slots_ == other.slots_; }

  private:
    Slots slots_;
};

// Carriers in fixed slots. Four slots share a block, stored word by word, so that one vector instruction
// tests a word of all four:
//
//     block 0: [word 0 of slots 0 1 2 3] [word 1 of slots 0 1 2 3]
//     block 1: [word 0 of slots 4 5 6 7] [word 1 of slots 4 5 6 7]
//
// A carrier is removed by clearing its bit in live(), so the others keep their slots.
template <int Capacity>
class CarrierList {
  public:
    Slots live() const { return live_; }
    bool empty() const { return live_ == 0; }
    bool full() const { return live_ == kAll; }
    void clear() { live_ = 0; }
    void remove(Slots slots) { live_ &= ~slots; }

    // Returns the slot. The list must not be full.
    int add(const Cells& carrier) {
        const unsigned slot = std::countr_zero(~live_);
        for (int i = 0; i < kWords; ++i) blocks_[slot / 4][i][slot % 4] = carrier.word(i);
        live_ |= slot_bit(static_cast<int>(slot));
        return static_cast<int>(slot);
    }

    Cells operator[](unsigned slot) const {
        Cells carrier;
        for (int i = 0; i < kWords; ++i) carrier.word(i) = blocks_[slot / 4][i][slot % 4];
        return carrier;
    }

    Slots avoiding(const Cells& cells) const { return select<Test::Avoids>(cells); }
    Slots within(const Cells& cells) const { return select<Test::Within>(cells); }
    Slots containing(const Cells& cells) const { return select<Test::Contains>(cells); }

    // The cells common to the carriers in `slots`, of which there must be some.
    Cells common(Slots slots) const {
        Cells cells = (*this)[std::countr_zero(slots)];
        for (const int slot : Each(slots & (slots - 1))) cells &= (*this)[slot];
        return cells;
    }

  private:
    static_assert(Capacity % 4 == 0 && Capacity <= 32);
    static constexpr Slots kAll = ~Slots{0} >> (32 - Capacity);

    enum class Test : std::uint8_t { Avoids, Within, Contains };

#if ZIGGURAT_AVX2
    template <Test Wanted>
    Slots select(const Cells& cells) const {
        // Testing unused slots costs less than a mispredicted branch, up to a point.
        constexpr int kAlwaysTested = kWords == 1 ? 4 : 2;
        Slots chosen = 0;
#pragma GCC unroll 8
        for (int block = 0; block < Capacity / 4; ++block) {
            if (block > 0 && block % kAlwaysTested == 0 && live_ >> (4 * block) == 0) break;
            __m256i misfits = _mm256_setzero_si256();
            for (int i = 0; i < kWords; ++i) {
                const __m256i ours = _mm256_load_si256(reinterpret_cast<const __m256i*>(&blocks_[block][i]));
                const __m256i given = _mm256_set1_epi64x(static_cast<std::int64_t>(cells.word(i)));
                if constexpr (Wanted == Test::Avoids) misfits |= ours & given;
                if constexpr (Wanted == Test::Within) misfits |= ours & ~given;
                if constexpr (Wanted == Test::Contains) misfits |= ~ours & given;
            }
            const __m256i fits = _mm256_cmpeq_epi64(misfits, _mm256_setzero_si256());
            chosen |= static_cast<Slots>(_mm256_movemask_pd(_mm256_castsi256_pd(fits))) << (4 * block);
        }
        return chosen & live_;
    }
#else
    template <Test Wanted>
    Slots select(const Cells& cells) const {
        Slots chosen = 0;
        for (const int slot : Each(live_)) {
            const Cells ours = (*this)[slot];
            const bool fits = Wanted == Test::Avoids   ? !ours.intersects(cells)
                              : Wanted == Test::Within ? ours.subset_of(cells)
                                                       : cells.subset_of(ours);
            chosen |= static_cast<Slots>(fits) << slot;
        }
        return chosen;
    }
#endif

    alignas(32) std::array<std::array<std::array<std::uint64_t, 4>, kWords>, Capacity / 4> blocks_;
    Slots live_;
};

ZIGGURAT_KERNEL_END
