#include "options/benzene.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "engine/base/text.h"
#include "engine/base/try.h"

namespace ziggurat {
namespace {

// How many of MoHex's games count as one of our nodes.
constexpr std::uint64_t kGamesPerNode = 2;
constexpr Seconds kMohexMoveTime{10};
constexpr int kWolveEntryBits = 7;  // An entry of our search's table has about 2^7 bytes.

struct IdleKeys {
    OptionGroup group;
    const char* switches;
    const char* others;
};

constexpr IdleKeys kIdleKeys[] = {
    {OptionGroup::Mohex,
     "backup-ice-info extend-unstable-search lazy-delete lock-free perform-pre-search prior-pruning "
     "reuse-subtree search-singleton use-parallel-solver use-rave use-root-data use-time-management "
     "virtual-loss weight-rave-updates",
     "bias-term expand-threshold fillin-map-bits first-play-urgency knowledge-threshold livegfx-interval "
     "max-nodes move-select number-playouts-per-visit playout-global-gamma-cap progressive-bias "
     "randomize-rave-frequency rave-weight-final rave-weight-initial time-control-override uct-bias-constant "
     "vcm-gamma"},
    {OptionGroup::Wolve,
     "backup-ice-info search-singleton use-cache-book use-early-abort use-parallel-solver "
     "use-time-management",
     "max-depth min-depth panic-time ply-width specific-ply-widths"},
    {OptionGroup::Solver, "guifx-deep-bounds",
     "db-bak-filename db-bak-period db-bak-start epsilon thread-work tt-bak-filename tt-bak-period "
     "tt-bak-start tt-size widening-base widening-factor"},
};

std::string kept(const Options& options, const std::string& key) {
    const auto found = options.benzene_values.find(key);
    return found == options.benzene_values.end() ? "0" : found->second;
}

Option idle_option(OptionGroup group, const std::string& key, bool is_switch) {
    return {.flag = {key},
            .groups = {group},
            .widget = is_switch ? "bool" : "string",
            .idle = true,
            .get = [=](const Options& options) { return kept(options, key); },
            .set = [=](Options& options, std::string text) -> absl::Status {
                if (is_switch) {
                    ASSIGN_OR_RETURN(const bool on, parse_bool(text));
                    text = std::to_string(on);
                }
                options.benzene_values[key] = text;
                return absl::OkStatus();
            }};
}

// One of our options under another key.
Option alias(const char* key, std::vector<OptionGroup> groups, const char* ours,
             const char* widget = "string") {
    return {
        .flag = {key},
        .groups = std::move(groups),
        .widget = widget,
        .get = [=](const Options& options) { return find_option(OptionGroup::Program, ours)->get(options); },
        .set =
            [=](Options& options, const std::string& text) {
                return find_option(OptionGroup::Program, ours)->set(options, text);
            }};
}

absl::StatusOr<std::uint64_t> parse_amount(const std::string& text) {
    return parse_integer<std::uint64_t>(text, 1, std::numeric_limits<std::int64_t>::max());
}

// The level that is about even with MoHex at so many games. docs/benzene.md has the matches.
int level_for_games(std::uint64_t games) {
    constexpr std::pair<std::uint64_t, int> kMostGames[] = {{35, 6}, {3000, 7}};
    for (const auto& [most, level] : kMostGames) {
        if (games <= most) return level;
    }
    return kFullStrength;
}

absl::Status set_max_games(Options& options, const std::string& text) {
    ASSIGN_OR_RETURN(const std::uint64_t games, parse_amount(text));
    options.move_caps.nodes = (games + kGamesPerNode - 1) / kGamesPerNode;
    options.engine.level = std::min(options.chosen_level, level_for_games(games));
    // People lift this limit by making it huge, and rely on the time that MoHex always has.
    if (options.move_caps.time == Seconds::zero()) options.move_caps.time = kMohexMoveTime;
    return absl::OkStatus();
}

absl::Status set_max_memory(Options& options, const std::string& text) {
    ASSIGN_OR_RETURN(const std::uint64_t bytes, parse_amount(text));
    options.engine.memory_mb = std::clamp<std::size_t>(bytes >> 20, 1, kMaxMemoryMb);
    return absl::OkStatus();
}

absl::Status set_tt_bits(Options& options, const std::string& text) {
    constexpr int kMostBits = 32;
    ASSIGN_OR_RETURN(const int bits, parse_integer(text, 0, kMostBits));
    return set_max_memory(options, std::to_string(std::uint64_t{1} << (bits + kWolveEntryBits)));
}

}  // namespace

std::vector<Option> benzene_options() {
    using enum OptionGroup;
    std::vector<Option> table{
        alias("max-time", {Mohex, Wolve}, "time"),
        alias("num-threads", {Mohex}, "threads"),
        alias("use-livegfx", {Mohex}, "live-graphics", "bool"),
        alias("use-guifx", {Solver, Wolve}, "live-graphics", "bool"),
        {.flag = {"max-games"},
         .groups = {Mohex},
         .get =
             [](const Options& o) {
                 const std::uint64_t most = std::numeric_limits<std::int64_t>::max() / kGamesPerNode;
                 return std::to_string(std::min(o.move_caps.nodes > 0 ? o.move_caps.nodes : most, most) *
                                       kGamesPerNode);
             },
         .set = set_max_games},
        {.flag = {"max-memory"},
         .groups = {Mohex},
         .get = [](const Options& o) { return std::to_string(o.engine.memory_mb << 20); },
         .set = set_max_memory},
        {.flag = {"tt-bits"},
         .groups = {Wolve},
         .get =
             [](const Options& o) {
                 return std::to_string(std::bit_width(o.engine.memory_mb << 20) - 1 - kWolveEntryBits);
             },
         .set = set_tt_bits},
    };
    for (const IdleKeys& keys : kIdleKeys) {
        for (const auto key : absl::StrSplit(keys.switches, ' '))
            table.push_back(idle_option(keys.group, std::string(key), true));
        for (const auto key : absl::StrSplit(keys.others, ' '))
            table.push_back(idle_option(keys.group, std::string(key), false));
    }
    return table;
}

}  // namespace ziggurat
