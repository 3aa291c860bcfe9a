#pragma once

#include <absl/status/statusor.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "cli/batch.h"
#include "engine/kernel/link_request.h"
#include "engine/solving/solver.h"

namespace ziggurat::cli {

// What the flags of `ziggurat solve` ask for.
struct SolvePlan {
    SolverSettings solver{};
    Limits limits{};  // For each position.
    std::vector<BatchLine> positions{};
    bool batch = false;
    bool json = false;
    bool all_moves = false;
    std::optional<std::string> strategy_path{};  // A folder, for a batch.
    std::optional<std::string> svg_path{};
    std::optional<std::size_t> split{};
    std::optional<LinkGame> link{};  // The position's mover is then the one for whom it must hold.

    bool limited() const { return limits.time || limits.nodes; }
};

absl::StatusOr<SolvePlan> plan_solve(const CommandLine& command_line);

}  // namespace ziggurat::cli
