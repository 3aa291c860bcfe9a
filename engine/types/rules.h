#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/board/geometry.h"

namespace ziggurat {

// Which knowledge a kernel uses. Every choice gives the same winners; only the effort differs.
// Each switch has a row in kRuleSwitches.
struct Rules {
    static constexpr int kAnyDistance = 2 * kMaxSide;

    // The rest of this group needs fill_in.
    bool fill_in = true;
    bool captured_regions = true;
    bool neighbourhood_fill = false;
    bool permanently_inferior = false;
    bool corner_fill = true;

    // The rest of this group needs inferior_moves.
    bool inferior_moves = true;
    bool vulnerable = true;
    bool reversible = true;
    bool capture_domination = true;
    bool neighbourhood_domination = true;
    bool corner_moves = true;

    bool templates = true;
    bool captured_overlap = true;

    // These are the solver's. The search gains from the links that it learns and the moves that it refutes.
    bool learned_links = true;
    bool wide_search = true;
    bool conditional_probes = false;
    bool multi_move_probes = false;
    bool splits = true;
    bool symmetry = true;
    bool strategy_stealing = true;
    bool network_order = true;

    // How far apart two empty cells may be for H-search to link them by a semi. Links that end at a group
    // or an edge have no such limit.
    int semi_reach = 2;

    // The solver keeps its dearer rules for hard positions. Tests set this to have them used everywhere.
    bool all_hard = false;

    bool operator==(const Rules&) const = default;
};

struct RuleSwitch {
    std::string_view name;
    bool Rules::*on;
    std::string_view help;
    bool counted = true;  // In RuleCounts.
};

inline constexpr RuleSwitch kRuleSwitches[]{
    {"fill-in", &Rules::fill_in, "All fill-in; by itself, that by rings and dead regions"},
    {"captured-regions", &Rules::captured_regions, "Fill a region that holds the only link it can make"},
    {"neighbourhood-fill", &Rules::neighbourhood_fill,
     "Fill dead cells and captured pairs, seen through groups"},
    {"permanently-inferior", &Rules::permanently_inferior, "Fill permanently inferior cells"},
    {"corner-fill", &Rules::corner_fill, "Give equivalent acute corners one form"},
    {"inferior-moves", &Rules::inferior_moves, "All pruning of inferior moves"},
    {"vulnerable", &Rules::vulnerable, "Skip moves that a reply kills"},
    {"reversible", &Rules::reversible, "Skip moves that a reply leaves worse than none"},
    {"capture-domination", &Rules::capture_domination, "Skip cells that another move captures or kills"},
    {"neighbourhood-domination", &Rules::neighbourhood_domination,
     "Skip cells whose neighbours are all another's, seen through groups"},
    {"corner-moves", &Rules::corner_moves, "Skip inferior moves in an acute corner"},
    {"templates", &Rules::templates, "Edge templates and ladders", false},
    {"captured-overlap", &Rules::captured_overlap, "Let connections share captured cells", false},
    {"learned-links", &Rules::learned_links, "Reuse the pieces of proofs in other positions"},
    {"wide-search", &Rules::wide_search, "Look for longer connections below hard positions"},
    {"conditional-probes", &Rules::conditional_probes, "Skip probes of a 4-3-2 once probe 1 or 4 has failed"},
    {"multi-move-probes", &Rules::multi_move_probes, "Refute seven probes of a 4-3-2 by one search"},
    {"splits", &Rules::splits, "Solve the parts of a split board apart"},
    {"symmetry", &Rules::symmetry, "Skip a move's half turn, and store the images of proofs"},
    {"strategy-stealing", &Rules::strategy_stealing, "Skip moves that let the opponent steal any strategy"},
    {"network-order", &Rules::network_order, "Ask the solver's own network which moves to try first"},
};

constexpr Rules all_switched(bool on) {
    Rules rules;
    for (const RuleSwitch& rule : kRuleSwitches) rules.*rule.on = on;
    return rules;
}
inline constexpr Rules kEveryRule = all_switched(true);
inline constexpr Rules kNoRules = all_switched(false);

// How often each rule has fired, in the order of kRuleSwitches.
struct RuleCounts {
    std::array<std::uint64_t, std::size(kRuleSwitches)> fired{};

    template <bool Rules::*On>
    void add(int times = 1) {
        constexpr std::size_t kRow = [] {
            std::size_t row = 0;
            while (kRuleSwitches[row].on != On) ++row;
            return row;
        }();
        fired[kRow] += times;
    }
};

}  // namespace ziggurat
