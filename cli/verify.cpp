// `ziggurat verify`.

#include <cstdlib>
#include <iostream>

#include "cli/position_input.h"
#include "cli/strategy_input.h"
#include "cli/subcommands.h"
#include "engine/text/try.h"

namespace ziggurat::cli {

std::vector<Flag> verify_flags() { return strategy_input_flags(); }

absl::StatusOr<int> verify(const CommandLine& command_line) {
    ASSIGN_OR_RETURN(const GivenStrategy given, read_strategy(command_line));
    if (given.flaw) return report_flaw(given);
    const Goal& goal = given.strategy.goal;
    std::cout << "verified: " << goal_text(goal) << "\nposition: " << as_flags(goal.position, goal.mover)
              << "\n";
    return EXIT_SUCCESS;
}

}  // namespace ziggurat::cli
