#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>

#include "engine/board/cell.h"

namespace ziggurat {

// A set of cells: cell i is bit i % 64 of word i / 64. Iteration is in row order.
template <int Words>
class BasicCellSet {
  public:
    class Iterator;

    constexpr BasicCellSet() = default;
    constexpr BasicCellSet(std::initializer_list<Cell> cells) {
        for (const Cell cell : cells) insert(cell);
    }

    // The same cells in another width, which must hold them.
    template <int Other>
    constexpr explicit BasicCellSet(const BasicCellSet<Other>& other) {
        for (int i = 0; i < Words && i < Other; ++i) words_[i] = other.word(i);
        assert(size() == other.size());
    }

    constexpr std::uint64_t word(int i) const { return words_[i]; }
    constexpr std::uint64_t& word(int i) { return words_[i]; }

    constexpr bool contains(Cell cell) const { return (words_[word_of(cell)] & bit_of(cell)) != 0; }
    constexpr void insert(Cell cell) { words_[word_of(cell)] |= bit_of(cell); }
    constexpr void erase(Cell cell) { words_[word_of(cell)] &= ~bit_of(cell); }

    // Written without indexing by the cell, so that a wide set can stay in registers.
    static constexpr BasicCellSet of(Cell cell) {
        BasicCellSet set;
        for (int i = 0; i < Words; ++i) set.words_[i] = word_of(cell) == i ? bit_of(cell) : 0;
        return set;
    }
    constexpr BasicCellSet with(Cell cell) const { return *this | of(cell); }
    constexpr BasicCellSet without(Cell cell) const { return *this - of(cell); }

    constexpr bool any() const {
        std::uint64_t bits = 0;
        for (int i = 0; i < Words; ++i) bits |= words_[i];
        return bits != 0;
    }
    constexpr bool empty() const { return !any(); }
    constexpr int size() const {
        int count = 0;
        for (int i = 0; i < Words; ++i) count += std::popcount(words_[i]);
        return count;
    }
    constexpr bool intersects(const BasicCellSet& other) const { return (*this & other).any(); }
    constexpr bool subset_of(const BasicCellSet& other) const { return (*this - other).empty(); }

    // The first cell in row order, of a set that is not empty.
    constexpr Cell front() const {
        assert(any());
        int i = 0;
        while (i < Words - 1 && words_[i] == 0) ++i;
        return static_cast<Cell>(64 * i + std::countr_zero(words_[i]));
    }

    constexpr BasicCellSet& operator|=(const BasicCellSet& other) {
        for (int i = 0; i < Words; ++i) words_[i] |= other.words_[i];
        return *this;
    }
    constexpr BasicCellSet& operator&=(const BasicCellSet& other) {
        for (int i = 0; i < Words; ++i) words_[i] &= other.words_[i];
        return *this;
    }
    constexpr BasicCellSet& operator-=(const BasicCellSet& other) {
        for (int i = 0; i < Words; ++i) words_[i] &= ~other.words_[i];
        return *this;
    }
    friend constexpr BasicCellSet operator|(BasicCellSet a, const BasicCellSet& b) { return a |= b; }
    friend constexpr BasicCellSet operator&(BasicCellSet a, const BasicCellSet& b) { return a &= b; }
    friend constexpr BasicCellSet operator-(BasicCellSet a, const BasicCellSet& b) { return a -= b; }
    friend constexpr bool operator==(const BasicCellSet& a, const BasicCellSet& b) {
        std::uint64_t differences = 0;
        for (int i = 0; i < Words; ++i) differences |= a.words_[i] ^ b.words_[i];
        return differences == 0;
    }

    // Each cell's number raised, or lowered, by 0 <= n < 64. The double shift makes n = 0 well defined.
    constexpr BasicCellSet operator<<(int n) const {
        BasicCellSet result;
        for (int i = 0; i < Words; ++i) {
            result.words_[i] = words_[i] << n | (i > 0 ? words_[i - 1] >> 1 >> (63 - n) : 0);
        }
        return result;
    }
    constexpr BasicCellSet operator>>(int n) const {
        BasicCellSet result;
        for (int i = 0; i < Words; ++i) {
            result.words_[i] = words_[i] >> n | (i + 1 < Words ? words_[i + 1] << 1 << (63 - n) : 0);
        }
        return result;
    }

    constexpr Iterator begin() const { return Iterator(*this); }
    constexpr Iterator end() const { return Iterator(); }

  private:
    static constexpr int word_of(Cell cell) {
        assert(index(cell) < 64 * Words);
        return Words == 1 ? 0 : index(cell) / 64;
    }
    static constexpr std::uint64_t bit_of(Cell cell) { return std::uint64_t{1} << (index(cell) % 64); }

    std::array<std::uint64_t, Words> words_{};
};

// Walks a copy of the set, so a loop may change the original.
template <int Words>
class BasicCellSet<Words>::Iterator {
  public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Cell;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Cell;

    constexpr Iterator() = default;
    constexpr explicit Iterator(const BasicCellSet& set) : set_(set), bits_(set.words_[0]) { skip_gaps(); }

    constexpr Cell operator*() const { return static_cast<Cell>(64 * word_ + std::countr_zero(bits_)); }
    constexpr Iterator& operator++() {
        bits_ &= bits_ - 1;
        skip_gaps();
        return *this;
    }
    constexpr void operator++(int) { ++*this; }

    // Meaningful against end() only, as for any input iterator.
    constexpr bool operator==(const Iterator& other) const { return bits_ == other.bits_; }

  private:
    constexpr void skip_gaps() {
        if constexpr (Words > 1) {
            while (bits_ == 0 && word_ < Words - 1) bits_ = set_.words_[++word_];
        }
    }

    BasicCellSet set_;
    std::uint64_t bits_ = 0;
    int word_ = 0;
};

// Wide enough for every board. Hot code uses the narrowest width instead; see engine/kernel/cells/variant.h.
using CellSet = BasicCellSet<6>;

}  // namespace ziggurat
