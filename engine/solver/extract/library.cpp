#include "engine/solver/extract/library.h"

#include <bit>

#include "engine/solver/extract/subgoals.h"

namespace ziggurat {
namespace {

int use_column(Cell cell) { return 2 * index(cell); }
int end_column(Cell cell) { return 2 * index(cell) + 1; }

}  // namespace

void Library::add(Entry entry) {
    const Entry& kept = entries_.emplace_back(std::move(entry));
    const CellSet at_ends = kept.subgoal[0] | kept.subgoal[1];
    std::vector<Block>& shelf = shelves_[index(at_ends.front())];
    if (shelf.empty() || shelf.back().entries.size() == kBlockSize) {
        shelf.push_back({std::vector<Column>(2 * shelves_.size()), {}});
    }
    Block& block = shelf.back();
    const std::size_t slot = block.entries.size();
    const auto mark = [&](int column) { block.columns[column][slot / 64] |= std::uint64_t{1} << slot % 64; };
    for (const Cell cell : kept.support) mark(use_column(cell));
    for (const Cell cell : at_ends) mark(end_column(cell));
    block.entries.push_back(&kept);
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
