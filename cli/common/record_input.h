#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/common/flags.h"
#include "engine/records/reader.h"

// Records as operands: files, "-" for stdin, or pasted links and move lists.
namespace ziggurat::cli {

inline constexpr int kSomeSkippedExitCode = 1;  // Some games could not be read, and the others were.

// Those that settle what a record leaves open, but for --size, which each command words in its own way.
std::vector<Flag> record_flags();
Flag list_size_flag();

absl::StatusOr<ReadOptions> read_options(const CommandLine& command_line);

// Reads the operand's games, or only the one that --game names. The sink is called at least once.
absl::Status read_record_operand(const CommandLine& command_line, const std::string& operand,
                                 const RecordSink& sink);

// Of the first game that the sink gets.
int first_game_number(const CommandLine& command_line);

enum class IfSeveral : std::uint8_t { Refuse, TakeFirst };

// The one game of the first operand, or the one that --game names.
absl::StatusOr<Record> chosen_record(const CommandLine& command_line, IfSeveral if_several);

// What to call the operand in a message.
std::string operand_name(const std::string& operand);

}  // namespace ziggurat::cli
