#include "cli/commands/strategy/strategy_report.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <climits>

#include "cli/commands/strategy/strategy_input.h"
#include "cli/common/position_input.h"
#include "engine/board/notation.h"
#include "engine/strategy/expression.h"
#include "engine/strategy/measures.h"
#include "engine/strategy/pairing.h"

namespace ziggurat::cli {
namespace {

constexpr std::size_t kLongestExpression = 4000;
constexpr std::size_t kMostChoicesCounted = 100'000;
constexpr std::size_t kMostSetsListed = 1000;

std::string count_text(Count count) {
    constexpr Count kExact = 1e15;
    return count < kExact ? absl::StrFormat("%.0f", count) : absl::StrFormat("%.2e", count);
}

std::string counted(Count count, const char* noun) {
    return count_text(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string expression_text(const Strategy& strategy) {
    const auto [text, whole] = short_expression(strategy, strategy.root, kLongestExpression);
    if (text.empty()) return "expression: none; the ends are linked already\n";
    return "expression: " + text + (whole ? "\n" : "\n  (a number stands for a part of the file)\n");
}

std::string cell_sets_text(const Strategy& strategy, Count choices, bool list) {
    const std::optional<std::vector<CellSet>> sets = cell_sets(strategy, kMostChoicesCounted);
    // No cell is in two pairs, so all the choices of a pairing differ.
    std::string text = sets                 ? absl::StrCat("cell sets: ", sets->size(), "\n")
                       : pairs_of(strategy) ? "cell sets: " + count_text(choices) + "\n"
                                            : "cell sets: " + count_text(choices) + ", counting repeats\n";
    if (!list) return text;
    if (!sets || sets->size() > kMostSetsListed) {
        return absl::StrCat(text, "  (too many to list: the limit is ", kMostSetsListed, ")\n");
    }
    for (const CellSet& set : *sets) text += "  {" + name(strategy.goal.position.geometry(), set) + "}\n";
    return text;
}

std::string pairing_text(const Strategy& strategy) {
    const std::optional<Pairs> pairs = pairs_of(strategy);
    if (!pairs || pairs->empty()) return "pairing: no\n";
    std::string text = "pairing: yes\npairs:";
    for (const CellSet& pair : *pairs) {
        text += " " + absl::StrReplaceAll(name(strategy.goal.position.geometry(), pair), {{" ", "-"}});
    }
    return text + "\n";
}

// The names of the cells, laid out as on the board.
std::string region_picture(const Geometry& geometry, const CellSet& region) {
    const auto across = [&](Cell cell) { return 2 * (2 * geometry.column(cell) + geometry.row(cell)); };
    int left = INT_MAX;
    for (const Cell cell : region) left = std::min(left, across(cell));
    std::string text;
    for (int row = 0; row < geometry.rows(); ++row) {
        std::string line;
        for (const Cell cell : region) {
            if (geometry.row(cell) != row) continue;
            line.resize(across(cell) - left, ' ');
            line += name(geometry, cell);
        }
        if (!line.empty()) text += "      " + line + "\n";
    }
    return text;
}

std::string uses_text(const Geometry& geometry, const std::vector<LocalPattern::Use>& uses) {
    return absl::StrJoin(uses, ", ", [&](std::string* text, const LocalPattern::Use& use) {
        absl::StrAppend(text, use.pattern + 1, " on {", name(geometry, use.region), "}");
    });
}

std::string subgoal_text(const Geometry& geometry, const Subgoal& subgoal) {
    if (subgoal.empty()) return "get one of the cells";
    std::string text = "link the group beside {" + name(geometry, subgoal[0]) + "} to the group beside {" +
                       name(geometry, subgoal[1]) + "}";
    for (std::size_t i = 2; i < subgoal.size(); ++i)
        text += "\n  with a group beside {" + name(geometry, subgoal[i]) + "}";
    return text;
}

}  // namespace

std::string summary_text(const Strategy& strategy, bool list_cell_sets) {
    const Goal& goal = strategy.goal;
    const Measures measures = measure(strategy);
    return absl::StrCat("verified: ", goal_text(goal), "\nposition: ", as_flags(goal.position, goal.mover),
                        "\n", expression_text(strategy), "size: ", counted(measures.stored, "move"), " in ",
                        counted(measures.parts, "part"),
                        "\nsize without sharing: ", counted(measures.unshared, "move"),
                        "\nplain proof tree: ", counted(measures.proof_tree, "move"),
                        "\nsupport: ", counted(support_of(strategy).size(), "cell"), "\n",
                        cell_sets_text(strategy, measures.choices, list_cell_sets), pairing_text(strategy));
}

std::string patterns_text(const Strategy& strategy, const LocalPatterns& split) {
    const Geometry& geometry = strategy.goal.position.geometry();
    std::string text = absl::StrCat("local patterns: ", split.patterns.size(), ", each verified\nstart: ");
    if (strategy.root.cell) text += "play " + name(geometry, *strategy.root.cell) + ", then ";
    text += (split.root.empty() ? "done" : "keep " + uses_text(geometry, split.root)) + "\n";
    int number = 0;
    for (const LocalPattern& pattern : split.patterns) {
        absl::StrAppend(&text, "\npattern ", ++number,
                        "\n  subgoal: ", subgoal_text(geometry, pattern.subgoal), "\n  region:\n",
                        region_picture(geometry, pattern.region));
        for (const LocalPattern::Reply& reply : pattern.replies) {
            absl::StrAppend(&text, "  if ", name(geometry, reply.intrusions), ": ",
                            name(geometry, reply.cell), reply.then.empty() ? "" : ", then ",
                            uses_text(geometry, reply.then), "\n");
        }
    }
    return text;
}

}  // namespace ziggurat::cli
