#pragma once

#include <absl/status/statusor.h>

#include <vector>

#include "engine/strategy/strategy.h"

// A strategy as Yang, Liao and Pawlak wrote theirs: local patterns, each stored once.
namespace ziggurat {

struct LocalPattern {
    // A smaller pattern, where it is used.
    struct Use {
        int pattern = 0;  // Its index.
        CellSet region{};
    };
    struct Reply {
        CellSet intrusions{};
        Cell cell{};
        std::vector<Use> then{};
    };

    // The cells are those of one of the places where the pattern occurs.
    CellSet region{};
    Subgoal subgoal{};  // Empty for a pair, whose subgoal is to get one of its cells.
    std::vector<Reply> replies{};
};

struct LocalPatterns {
    std::vector<LocalPattern> patterns{};  // Each uses only earlier ones.
    std::vector<LocalPattern::Use> root{};
};

// Whether subgoals alone show that the strategy wins, as they do for all that make_strategy() works out.
bool has_all_subgoals(const Strategy& strategy);

// The strategy must have all its subgoals, or be a pairing with none. Each pattern is verified on its own,
// from the subgoals of those that it uses.
absl::StatusOr<LocalPatterns> split_into_patterns(const Strategy& strategy);

}  // namespace ziggurat
