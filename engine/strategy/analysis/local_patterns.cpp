#include "engine/strategy/analysis/local_patterns.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "engine/base/try.h"
#include "engine/strategy/analysis/shape.h"
#include "engine/strategy/checker/checker.h"

namespace ziggurat {
namespace {

bool meets_own_subgoal(const Or& part, const std::vector<Or>& parts, const Adjacency& adjacency) {
    if (part.subgoal.empty()) return part.bare();
    return std::ranges::all_of(
        part.branches, [&](const And& branch) { return meets(branch, part.subgoal, parts, adjacency); });
}

class Splitter {
  public:
    explicit Splitter(const Strategy& strategy)
        : strategy_(strategy),
          supports_(part_supports(strategy)),
          adjacency_(adjacency_of(strategy.goal.position.geometry())),
          patterns_of_(strategy.parts.size(), -1) {
        absl::flat_hash_map<PartShape, int> first_with;
        for (const Or& part : strategy.parts) {
            const auto index = static_cast<int>(models_.size());
            const PartShape shape =
                shape_of(strategy.goal.position.geometry(), supports_[index], part.subgoal);
            models_.push_back(first_with.try_emplace(shape, index).first->second);
        }
    }

    absl::StatusOr<LocalPatterns> split() {
        ASSIGN_OR_RETURN(result_.root, uses_in(strategy_.root));
        return std::move(result_);
    }

  private:
    absl::StatusOr<std::vector<LocalPattern::Use>> uses_in(const And& node) {
        std::vector<LocalPattern::Use> uses;
        for (const int part : node.parts) {
            const int model = models_[part];
            if (patterns_of_[model] < 0) RETURN_IF_ERROR(add_pattern(model));
            uses.push_back({patterns_of_[model], supports_[part]});
        }
        return uses;
    }

    absl::Status add_pattern(int index) {
        const Or& part = strategy_.parts[index];
        LocalPattern pattern{supports_[index], part.subgoal};
        CellSet unanswered = pattern.region;
        for (const And& branch : part.branches) {
            const CellSet intrusions = unanswered - support_of(branch, supports_);
            if (intrusions.empty()) continue;
            unanswered -= intrusions;
            ASSIGN_OR_RETURN(std::vector<LocalPattern::Use> then, uses_in(branch));
            pattern.replies.push_back({intrusions, *branch.cell, std::move(then)});
        }
        if (unanswered.any() || !meets_own_subgoal(part, strategy_.parts, adjacency_)) {
            return absl::InternalError("a fault in ziggurat: a pattern does not meet its subgoal");
        }
        patterns_of_[index] = static_cast<int>(result_.patterns.size());
        result_.patterns.push_back(std::move(pattern));
        return absl::OkStatus();
    }

    const Strategy& strategy_;
    std::vector<CellSet> supports_;
    Adjacency adjacency_;
    std::vector<int> models_;       // For each part, the first that has its shape.
    std::vector<int> patterns_of_;  // By model.
    LocalPatterns result_;
};

}  // namespace

bool has_all_subgoals(const Strategy& strategy) {
    const Adjacency adjacency = adjacency_of(strategy.goal.position.geometry());
    Groups groups(strategy.goal, adjacency);
    groups.follow(strategy.root, strategy.parts, adjacency);
    return groups.linked() && std::ranges::all_of(strategy.parts, [&](const Or& part) {
               return meets_own_subgoal(part, strategy.parts, adjacency);
           });
}

absl::StatusOr<LocalPatterns> split_into_patterns(const Strategy& strategy) {
    return Splitter(strategy).split();
}

}  // namespace ziggurat
