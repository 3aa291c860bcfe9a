#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <vector>

#include "cli/common/flags.h"
#include "match/runner.h"

// The flags of `match` and `selfplay`, which are also the keys of their config files.
namespace ziggurat::cli {

enum class Event : std::uint8_t { Match, Selfplay };

struct MatchPlan {
    match::Settings settings{};
    match::RunOptions run{};
};

std::vector<Flag> flags_of(Event event);

absl::StatusOr<MatchPlan> plan_match(Event event, const CommandLine& command_line);

}  // namespace ziggurat::cli
