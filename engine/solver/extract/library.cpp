#include "engine/solver/extract/library.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/solver/extract/subgoals.h"

namespace ziggurat {
namespace {

int use_column(Cell cell) { return 2 * index(cell); }
int end_column(Cell cell) { return 2 * index(cell) + 1; }

CellSet ends_of(const Library::Entry& entry) { return entry.subgoal[0] | entry.subgoal[1]; }

}  // namespace

void Library::add(Entry entry) {
    const Entry& kept = entries_.emplace_back(std::move(entry));
    Shelf& shelf = shelves_[index(ends_of(kept).front())];
    if (shelf.size() == shelf_blocks_ && shelf.back().entries.size() == kBlockSize) drop_half(shelf);
    put(shelf, kept);
}

void Library::put(Shelf& shelf, const Entry& entry) const {
    if (shelf.empty() || shelf.back().entries.size() == kBlockSize) {
        shelf.push_back({std::vector<Column>(2 * shelves_.size()), {}});
    }
    Block& block = shelf.back();
    const std::size_t slot = block.entries.size();
    const auto mark = [&](int column) { block.columns[column][slot / 64] |= std::uint64_t{1} << slot % 64; };
    for (const Cell cell : entry.support) mark(use_column(cell));
    for (const Cell cell : ends_of(entry)) mark(end_column(cell));
    block.entries.push_back(&entry);
}

// The newest quarter stays, and as many of the largest others.
void Library::drop_half(Shelf& shelf) const {
    std::vector<const Entry*> all;
    for (const Block& block : std::exchange(shelf, {}))
        all.insert(all.end(), block.entries.begin(), block.entries.end());
    const auto quarter = std::ssize(all) / 4;
    std::ranges::stable_sort(all.begin(), all.end() - quarter, {},
                             [](const Entry* each) { return each->support.size(); });
    for (auto each = all.end() - 2 * quarter; each != all.end(); ++each) put(shelf, **each);
}

std::vector<const Library::Entry*> Library::find(const Subgoal& groups, const CellSet& carrier) const {
    const CellSet at_ends = groups[0] | groups[1];
    std::vector<int> ruling_out;
    for (const Cell cell : cells_ - at_ends) {
        ruling_out.push_back(carrier.contains(cell) ? end_column(cell) : use_column(cell));
    }
    std::vector<const Entry*> found;
    for (const Cell first : at_ends) {
        for (const Block& block : shelves_[index(first)]) {
            Column out{};
            for (const int column : ruling_out) {
                for (int i = 0; i < kBlockWords; ++i) out[i] |= block.columns[column][i];
            }
            for (int i = 0; i < kBlockWords; ++i) {
                for (std::uint64_t left = ~out[i]; left != 0; left &= left - 1) {
                    const std::size_t slot = 64 * i + std::countr_zero(left);
                    if (slot >= block.entries.size()) break;
                    const Entry* entry = block.entries[slot];
                    if (fits(entry->subgoal, groups)) found.push_back(entry);
                }
            }
        }
    }
    return found;
}

}  // namespace ziggurat
