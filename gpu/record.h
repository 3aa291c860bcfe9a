#pragma once

#include <cstdint>

#include "engine/types/self_play_recipe.h"
#include "gpu/board.h"
#include "gpu/search.h"

namespace ziggurat::gpu {

// Where finished games go, each as in games.samples but for its checksum. A game that does not fit is
// dropped, though its bytes are counted.
struct Outbox {
    std::uint8_t* bytes;
    std::int32_t* used;
    std::int32_t capacity;
};

// A game's moves and samples so far.
class Record {
  public:
    DEVICE void clear() { length_ = opening_ = sample_bytes_ = 0; }

    DEVICE int length() const { return length_; }
    DEVICE int move(int number) const { return moves_[number]; }
    DEVICE Color mover() const { return length_ % 2 == 0 ? kBlack : kWhite; }

    DEVICE Stones stones() const {
        Stones stones;
        for (int i = 0; i < length_; ++i)
            stones = stones.with(i % 2 == 0 ? kBlack : kWhite, Cells::of(moves_[i]));
        return stones;
    }

    DEVICE void add_to_opening(int cell) {
        moves_[length_++] = static_cast<std::int16_t>(cell);
        ++opening_;
    }

    DEVICE void add_unsearched(int cell) { add(cell, 0.5F, 0.5F, 0, 0); }

    DEVICE void add_searched(const Search::Result& result, float weight) {
        constexpr float kLeastChance = recipe::kLeastChance;
        int count = 0;
        for (const float chance : result.policy) count += chance >= kLeastChance ? 1 : 0;
        if (sample_bytes_ + 3 * count + kSampleHead * (kCells - length_) > kMostSampleBytes) count = 0;
        Writer out{add(result.cell, result.value, result.move_value, weight, count)};
        for (int i = 0; i < kCells && count > 0; ++i) {
            if (!(result.policy[i] >= kLeastChance)) continue;
            out.put(i, 2);
            out.put_fraction(result.policy[i], 255, 1);
        }
    }

    DEVICE void post(const Outbox& outbox, int number, Color winner, Cells chain) const {
        constexpr int kHead = 14;
        int chain_size = 0;
        for (Cells rest = chain; rest.any(); rest.take_front()) ++chain_size;
        const int size = kHead + 2 * (length_ + chain_size) + sample_bytes_;
        const int start = fetch_add(outbox.used, 4 + size);
        if (start + 4 > outbox.capacity) return;
        Writer out{outbox.bytes + start};
        out.put(size, 4);
        if (start + 4 + size > outbox.capacity) return;
        out.put(number, 4);
        out.put(kSide, 1);
        out.put(winner, 1);
        out.put(length_, 2);
        out.put(opening_, 2);
        out.put(length_ - opening_, 2);
        out.put(chain_size, 2);
        for (int i = 0; i < length_; ++i) out.put(moves_[i], 2);
        while (chain.any()) out.put(chain.take_front(), 2);
        for (int i = 0; i < sample_bytes_; ++i) out.put(samples_[i], 1);
    }

  private:
    static constexpr int kSampleHead = 7;
    static constexpr int kMostSampleBytes = 40 * kCells;

    struct Writer {
        std::uint8_t* next;

        DEVICE void put(int number, int bytes) {
            for (int i = 0; i < bytes; ++i) *next++ = static_cast<std::uint8_t>(number >> 8 * i);
        }
        DEVICE void put_fraction(float fraction, float unit, int bytes) {
            put(static_cast<int>(rintf(fraction * unit)), bytes);
        }
    };

    // Returns where the policy goes.
    DEVICE std::uint8_t* add(int cell, float value, float move_value, float weight, int policy_size) {
        moves_[length_++] = static_cast<std::int16_t>(cell);
        Writer out{samples_ + sample_bytes_};
        out.put_fraction(value, 65535, 2);
        out.put_fraction(move_value, 65535, 2);
        out.put_fraction(weight, 64, 1);
        out.put(policy_size, 2);
        sample_bytes_ += kSampleHead + 3 * policy_size;
        return out.next;
    }

    int length_;
    int opening_;
    int sample_bytes_;
    std::int16_t moves_[kCells];
    std::uint8_t samples_[kMostSampleBytes];
};

}  // namespace ziggurat::gpu
