#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <vector>

#include "cli/common/flags.h"
#include "engine/board/link_game.h"
#include "engine/board/position.h"
#include "engine/board/swap_rule.h"
#include "engine/records/record.h"

// A position on the command line: a record as the operand, stones and moves as flags, or both.
namespace ziggurat::cli {

struct GivenPosition {
    Position position;
    Color mover{};
    SwapRule swap = SwapRule::Off;  // If the game is played by that rule.
};

std::vector<Flag> position_flags();

// Ignores all other flags.
absl::StatusOr<GivenPosition> read_position(const CommandLine& command_line);

// The end of the main line.
absl::StatusOr<GivenPosition> final_position(const Record& record);

// The flags that read_position() reads back. A shell needs no quotes for them.
std::string as_flags(const Position& position, Color mover);

// FROM,TO.
absl::StatusOr<LinkGame> read_link(const Position& position, const std::string& text, const CellSet& region);

// Cells, and rectangles such as a1:c3, with spaces or commas between them.
absl::StatusOr<CellSet> parse_cells(const Geometry& geometry, const std::string& text);

}  // namespace ziggurat::cli
