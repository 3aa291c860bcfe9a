// `ziggurat api`: JSON queries on stdin, and their answers on stdout.

#include <iostream>

#include "cli/common/engine_flags.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/base/try.h"
#include "queries/query_server.h"

namespace ziggurat::cli {

std::vector<Flag> api_flags() {
    return joined(
        {{{"time", "SECONDS", "For a query with no maxTime. With no limit on nodes either, 2 seconds."},
          {"nodes", "N", "For a query with no maxVisits."},
          {"level", "N", "For a choose_move with no level. The default is 10."},
          {"allow-swap", "0|1", "For a query with no allowSwap.", "1"}},
         analysts_flags("queries")});
}

absl::StatusOr<int> api(const CommandLine& command_line) {
    exit_when_stdout_is_abandoned();
    ASSIGN_OR_RETURN(const Analysts analysts, open_analysts(command_line));
    const Options& options = analysts.options;
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);  // Or each read would flush std::cout, which other threads write to.
    queries::serve(std::cin, std::cout, analysts.engines,
                   {options.move_caps, options.allow_swap, options.engine.level});
    return 0;
}

}  // namespace ziggurat::cli
