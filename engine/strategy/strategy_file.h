#pragma once

#include <absl/status/statusor.h>

#include <cstddef>
#include <string>

#include "engine/base/budget.h"
#include "engine/strategy/strategy.h"

// The text format of docs/strategies.md. An error gives the line and the cause, and leaves naming the file to
// the caller.
namespace ziggurat {

inline constexpr std::size_t kMaxStrategyMiB = 1024;
inline constexpr std::size_t kMaxStrategyNodes = 100'000'000;

// Whether the file is meant as a strategy, be it sound or not.
bool looks_like_strategy(std::string bytes);

absl::StatusOr<Strategy> parse_strategy(std::string bytes);
// The error is DeadlineExceeded if the budget is interrupted first.
absl::StatusOr<Strategy> parse_strategy_within(std::string bytes, const Budget& budget);

std::string to_text(const Strategy& strategy);

// Refuses a strategy that would be past the limits for reading.
absl::StatusOr<std::string> to_file_text(const Strategy& strategy);

// Whether the file is just as ziggurat writes one, with no comment or layout of a user's.
bool is_written_strategy(const std::string& bytes);

}  // namespace ziggurat
