#pragma once

#include <absl/status/status.h>

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/match/match_options.h"

namespace ziggurat::cli {

// What the flags have said so far. The parts whose defaults depend on others are kept apart.
struct MatchDraft {
    MatchPlan plan{};
    std::optional<int> games{};
    std::optional<std::vector<Geometry>> sizes{};
    std::optional<int> opening_moves{};
    std::string opening_file{};
};

// The one declaration of an option. An option has just one of the two setters.
struct MatchOption {
    Flag flag{};
    bool selfplay = false;  // Whether selfplay takes it too.
    absl::Status (*set)(MatchDraft&, const std::string& value) = nullptr;
    absl::Status (*set_for_engine)(match::EngineSpec&, const std::string& value) = nullptr;
};

const std::vector<MatchOption>& match_table();

// 11, 5x4, 7,9 or 1-19.

// K/N.
absl::StatusOr<match::Shard> parse_shard(const std::string& text);

}  // namespace ziggurat::cli
