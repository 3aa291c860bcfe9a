#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <vector>

#include "cli/common/flags.h"
#include "engine/base/budget.h"
#include "engine/strategy/strategy.h"

// A strategy on the command line: a file as the operand, or an expression with a position.
namespace ziggurat::cli {

inline constexpr int kFlawExitCode = 1;

struct GivenStrategy {
    Strategy strategy;
    std::optional<std::string> flaw{};  // Why the checker rejects it.
};

std::vector<Flag> strategy_input_flags();

// Reads it and runs the checker. An error means that the input is malformed, or that the budget has ended.
absl::StatusOr<GivenStrategy> read_strategy(const CommandLine& command_line, const Budget& budget = Budget());

// Prints the flaw, and returns kFlawExitCode.
int report_flaw(const GivenStrategy& given);

// Such as "black wins on 3x3, with white to move".
std::string goal_text(const Goal& goal);

}  // namespace ziggurat::cli
