#include "engine/solver/extract/strategy_builder.h"

#include <algorithm>

#include "engine/solver/extract/subgoals.h"

namespace ziggurat {

void StrategyBuilder::take_over(const Strategy& old, int dropped_part, const CellSet& room) {
    tiles_.emplace(geometry_, room);
    parts_ = old.parts;
    supports_ = part_supports(old);
    std::vector<bool> dropped(parts_.size());
    const auto whole = [&](const And& node) {
        return std::ranges::none_of(node.parts, [&](int below) { return dropped[below]; });
    };
    const PartShape unwanted = shape_of(geometry_, supports_[dropped_part], parts_[dropped_part].subgoal);
    for (int index = 0; index < std::ssize(parts_); ++index) {
        Or& part = parts_[index];
        const CellSet& support = supports_[index];
        part.number = 0;
        dropped[index] = !std::ranges::all_of(part.branches, whole) ||
                         (support.size() == supports_[dropped_part].size() &&
                          shape_of(geometry_, support, part.subgoal) == unwanted);
        if (!dropped[index]) {
            tiles_->add(index, support, part.subgoal.empty() ? Subgoal{support, support} : part.subgoal);
        } else if (!part.subgoal.empty()) {
            for (const And& branch : part.branches) {
                if (whole(branch) && index != dropped_part) keep(branch, part.subgoal);
            }
        }
    }
}

And StrategyBuilder::lay(And node, const Tiles::Chain& chain) {
    for (const Tiles::Tile* tile : chain) {
        absl::flat_hash_map<int, int> copies;
        node.parts.push_back(copy(tile->part, tile->placement, copies));
    }
    return node;
}

StrategyBuilder::Stock StrategyBuilder::find(const Subgoal& groups, const CellSet& carrier) const {
    Stock found;
    const Library::Entry* smallest = nullptr;
    for (const Library::Entry* entry : library_.find(groups, carrier)) {
        if (entry->node.cell) {
            found.semis.push_back(entry);
        } else if (smallest == nullptr || entry->support.size() < smallest->support.size()) {
            smallest = entry;
        }
    }
    if (smallest != nullptr) found.full = smallest->node;
    return found;
}

And StrategyBuilder::keep(const And& node, const Subgoal& groups) {
    And lean = without_needless_parts(node, groups, parts_, adjacency_);
    library_.add({lean, support(lean), least_subgoal(groups, {&lean, 1}, support(lean), parts_, adjacency_)});
    return lean;
}

And StrategyBuilder::unite(std::vector<And> branches, const Subgoal& groups) {
    // The smallest come first, since a player takes the first that avoids the intrusion.
    std::ranges::stable_sort(branches, {}, [&](const And& branch) { return support(branch).size(); });
    CellSet all;
    for (auto branch = branches.end(); branch != branches.begin();) {
        --branch;
        CellSet common = geometry_.cells();
        for (const And& other : branches) {
            if (&other != &*branch) common &= support(other);
        }
        if (common.empty()) {
            branch = branches.erase(branch);
        } else {
            all |= support(*branch);
        }
    }
    if (all.size() == 2) return keep({.parts = {pair(all)}}, groups);
    Subgoal subgoal = least_subgoal(groups, branches, all, parts_, adjacency_);
    const int part = add({std::move(branches), std::move(subgoal)}, all);
    library_.add({{.parts = {part}}, all, parts_[part].subgoal});
    if (tiles_) tiles_->add(part, all, parts_[part].subgoal);
    return {.parts = {part}};
}

int StrategyBuilder::pair(const CellSet& cells) {
    const Cell a = cells.front();
    const Cell b = cells.without(a).front();
    const auto [known, added] = pairs_.try_emplace({a, b}, static_cast<int>(parts_.size()));
    if (added) add({{And{a}, And{b}}}, cells);
    return known->second;
}

// Tiles bring copies of parts that are here already.
Strategy StrategyBuilder::finish(const Goal& goal, And root) {
    std::vector<int> originals;
    const auto redirect = [&](And& node) {
        for (int& part : node.parts) part = originals[part];
    };
    absl::flat_hash_map<std::vector<int>, int> first_with;
    for (Or& part : parts_) {
        std::vector<int> content;
        for (And& branch : part.branches) {
            redirect(branch);
            content.push_back(-1 - index(*branch.cell));
            content.insert(content.end(), branch.parts.begin(), branch.parts.end());
        }
        const auto own = static_cast<int>(originals.size());
        const int first = first_with.try_emplace(content, own).first->second;
        const Subgoal& subgoal = parts_[first].subgoal;
        const bool serves =
            subgoal.empty() || part.subgoal.empty() ? subgoal == part.subgoal : fits(subgoal, part.subgoal);
        originals.push_back(serves ? first : own);
    }
    redirect(root);
    return trimmed({goal, std::move(parts_), std::move(root)});
}

int StrategyBuilder::add(Or part, const CellSet& support) {
    parts_.push_back(std::move(part));
    supports_.push_back(support);
    return static_cast<int>(parts_.size()) - 1;
}

int StrategyBuilder::copy(int part, const Placement& placement, absl::flat_hash_map<int, int>& copies) {
    const CellSet support = placement.image(supports_[part]);
    if (support.size() == 2) return pair(support);
    if (const auto known = copies.find(part); known != copies.end()) return known->second;
    Or image{parts_[part].branches, placement.image(parts_[part].subgoal)};
    for (And& branch : image.branches) {
        branch.cell = placement.image(*branch.cell);
        for (int& below : branch.parts) below = copy(below, placement, copies);
    }
    return copies[part] = add(std::move(image), support);
}

}  // namespace ziggurat
