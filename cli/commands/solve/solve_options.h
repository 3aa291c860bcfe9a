#pragma once

#include <absl/status/statusor.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "cli/common/batch.h"
#include "engine/api/engine.h"
#include "engine/board/link_game.h"

namespace ziggurat::cli {

// What the flags of `ziggurat solve` ask for.
struct SolvePlan {
    EngineSettings engine{};
    std::optional<std::string> database{};  // To read and to add to.
    std::vector<std::string> sources{};     // Databases to read only.
    std::uint64_t least_work = SolverStores{}.least_work;
    Limits limits{};  // For each position.
    std::vector<BatchLine> positions{};
    bool batch = false;
    bool json = false;
    bool status = false;  // Report what the databases hold, and search nothing.
    bool all_moves = false;
    bool allow_swap = false;
    std::optional<std::string> strategy_path{};  // A folder, for a batch.
    std::optional<std::string> svg_path{};
    std::optional<std::size_t> split{};
    std::optional<LinkGame> link{};  // The position's mover is then the player who starts the link game.

    bool limited() const { return limits.time || limits.nodes; }
};

absl::StatusOr<SolvePlan> plan_solve(const CommandLine& command_line);

}  // namespace ziggurat::cli
