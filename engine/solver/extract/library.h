#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "engine/strategy/strategy.h"

namespace ziggurat {

// The links that have been made so far, for use wherever they fit. Old, small ones are forgotten, so that a
// search takes no longer however large the strategy grows. They are soon made again.
class Library {
  public:
    struct Entry {
        And node;  // With a cell, it is a semi.
        CellSet support;
        Subgoal subgoal;
    };

    explicit Library(const Geometry& geometry, std::size_t shelf_blocks = 64)
        : cells_(geometry.cells()), shelf_blocks_(shelf_blocks), shelves_(geometry.cell_count()) {}

    void add(Entry entry);

    // Those that lie in `carrier`, link the first two of `groups`, and rely on no others.
    std::vector<const Entry*> find(const Subgoal& groups, const CellSet& carrier) const;

  private:
    static constexpr int kBlockWords = 4;
    static constexpr int kBlockSize = 64 * kBlockWords;
    using Column = std::array<std::uint64_t, kBlockWords>;

    // For each cell, two columns with a bit for each entry: whether it uses the cell, and whether the cell
    // must touch an end. A search ORs together the columns that rule entries out.
    struct Block {
        std::vector<Column> columns;
        std::vector<const Entry*> entries;
    };

    using Shelf = std::vector<Block>;

    void put(Shelf& shelf, const Entry& entry) const;
    void drop_half(Shelf& shelf) const;

    CellSet cells_;
    std::size_t shelf_blocks_;
    std::deque<Entry> entries_;
    std::vector<Shelf> shelves_;  // By the first cell that must touch an end.
};

}  // namespace ziggurat
