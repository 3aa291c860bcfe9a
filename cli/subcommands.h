#pragma once

#include <absl/status/statusor.h>

#include <span>
#include <string>
#include <vector>

#include "cli/common/flags.h"

namespace ziggurat::cli {

struct Subcommand {
    const char* name = nullptr;
    const char* operands = "";  // As help shows them, with a space before. Empty if it takes none.
    const char* summary = nullptr;
    std::vector<Flag> (*flags)() = [] { return std::vector<Flag>(); };
    absl::StatusOr<int> (*run)(const CommandLine&) = nullptr;
};

std::span<const Subcommand> subcommands();

// The whole program: runs the subcommand that the arguments name, and returns the exit code.
int run(std::vector<std::string> arguments);

inline constexpr int kErrorExitCode = 2;

// Writes an error to stderr as one line, and returns kErrorExitCode.
int report(const std::string& message);

// The subcommands. Each returns its exit code, or an error, which run() reports on one line with code 2.

std::vector<Flag> serve_flags();
absl::StatusOr<int> serve(const CommandLine& command_line);

std::vector<Flag> play_flags();
absl::StatusOr<int> play(const CommandLine& command_line);

std::vector<Flag> analyze_flags();
absl::StatusOr<int> analyze(const CommandLine& command_line);

std::vector<Flag> review_flags();
absl::StatusOr<int> review(const CommandLine& command_line);

std::vector<Flag> api_flags();
absl::StatusOr<int> api(const CommandLine& command_line);

std::vector<Flag> openings_flags();
absl::StatusOr<int> openings(const CommandLine& command_line);

std::vector<Flag> puzzles_flags();
absl::StatusOr<int> puzzles(const CommandLine& command_line);

absl::StatusOr<int> manual(const CommandLine& command_line);

std::vector<Flag> bench_flags();
absl::StatusOr<int> bench(const CommandLine& command_line);

std::vector<Flag> solve_flags();
absl::StatusOr<int> solve(const CommandLine& command_line);

std::vector<Flag> verify_flags();
absl::StatusOr<int> verify(const CommandLine& command_line);

std::vector<Flag> strategy_flags();
absl::StatusOr<int> show_strategy(const CommandLine& command_line);

std::vector<Flag> draw_flags();
absl::StatusOr<int> draw(const CommandLine& command_line);

std::vector<Flag> convert_flags();
absl::StatusOr<int> convert(const CommandLine& command_line);

std::vector<Flag> match_flags();
absl::StatusOr<int> play_match(const CommandLine& command_line);

std::vector<Flag> selfplay_flags();
absl::StatusOr<int> selfplay(const CommandLine& command_line);

std::vector<Flag> training_games_flags();
absl::StatusOr<int> training_games(const CommandLine& command_line);

std::vector<Flag> merge_flags();
absl::StatusOr<int> merge(const CommandLine& command_line);

}  // namespace ziggurat::cli
