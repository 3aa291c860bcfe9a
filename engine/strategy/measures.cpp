#include "engine/strategy/measures.h"

#include <algorithm>
#include <functional>

namespace ziggurat {
namespace {

// Coefficient k is the number of lines of play with k intrusions, divided by k!. A product then counts all
// the ways of interleaving the lines of two parts.
using Lines = std::vector<Count>;

Lines lines_of(const And& node, const std::vector<Lines>& part_lines) {
    Lines lines{1};
    for (const int part : node.parts) {
        const Lines& other = part_lines[part];
        Lines product(lines.size() + other.size() - 1);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            for (std::size_t j = 0; j < other.size(); ++j) product[i + j] += lines[i] * other[j];
        }
        lines = std::move(product);
    }
    return lines;
}

Count proof_tree_size(const Strategy& strategy) {
    const std::vector<CellSet> supports = part_supports(strategy);
    std::vector<Lines> part_lines;
    for (const Or& part : strategy.parts) {
        Lines lines{1};
        CellSet unanswered = supports[part_lines.size()];
        for (const And& branch : part.branches) {
            const CellSet support = support_of(branch, supports);
            const Count intrusions = (unanswered - support).size();
            unanswered &= support;
            const Lines after = lines_of(branch, part_lines);
            lines.resize(std::max(lines.size(), after.size() + 1));
            for (std::size_t k = 0; k < after.size(); ++k) lines[k + 1] += intrusions * after[k] / (k + 1);
        }
        part_lines.push_back(std::move(lines));
    }
    const Lines lines = lines_of(strategy.root, part_lines);
    Count size = strategy.root.cell ? 1 : 0;
    Count orders = 1;
    for (std::size_t k = 1; k < lines.size(); ++k) size += lines[k] * (orders *= k);
    return size;
}

// Sums over the branches of an OR, and combines over the parts of an AND.
template <class Combine>
Count fold(const Strategy& strategy, Combine combine) {
    std::vector<Count> counts;
    const auto count_of = [&](const And& node) {
        Count count = 1;
        for (const int part : node.parts) count = combine(count, counts[part]);
        return count;
    };
    for (const Or& part : strategy.parts) {
        Count count = 0;
        for (const And& branch : part.branches) count += count_of(branch);
        counts.push_back(count);
    }
    return count_of(strategy.root);
}

std::vector<CellSet> sets_of(const Strategy& strategy, const And& node) {
    std::vector<CellSet> sets{node.cell ? CellSet::of(*node.cell) : CellSet()};
    for (const int part : node.parts) {
        std::vector<CellSet> longer;
        for (const And& branch : strategy.parts[part].branches) {
            for (const CellSet& more : sets_of(strategy, branch)) {
                for (const CellSet& set : sets) longer.push_back(set | more);
            }
        }
        sets = std::move(longer);
    }
    return sets;
}

}  // namespace

std::size_t stored_moves(const Strategy& strategy) {
    std::size_t moves = strategy.root.cell ? 1 : 0;
    for (const Or& part : strategy.parts) moves += part.branches.size();
    return moves;
}

Measures measure(const Strategy& strategy) {
    return {.parts = strategy.parts.size(),
            .stored = stored_moves(strategy),
            .unshared = fold(strategy, std::plus()) - (strategy.root.cell ? 0 : 1),
            .proof_tree = proof_tree_size(strategy),
            .choices = fold(strategy, std::multiplies())};
}

std::optional<std::vector<CellSet>> cell_sets(const Strategy& strategy, std::size_t most) {
    if (fold(strategy, std::multiplies()) > most) return std::nullopt;
    std::vector<CellSet> sets = sets_of(strategy, strategy.root);
    std::ranges::sort(sets, [](const CellSet& a, const CellSet& b) {
        if (a.size() != b.size()) return a.size() < b.size();
        return a != b && a.contains(((a | b) - (a & b)).front());
    });
    sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
    return sets;
}

}  // namespace ziggurat
