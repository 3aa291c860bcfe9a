#include "cli/solver_flags.h"

#include "engine/text/try.h"
#include "gtp/options/options.h"

namespace ziggurat::cli {

std::vector<Flag> solver_flags() {
    return {
        {"threads", "N", "The default is one for each core, up to 4."},
        {"memory", "MB", "Megabytes for the tables. The default is 512."},
        {"rules", "LIST", "Switch Hex knowledge on or off, as in no-splits,reversible or none,templates."},
    };
}

absl::Status read_solver_flags(const CommandLine& command_line, SolverSettings& settings, Limits& limits) {
    Options options = default_options();
    options.move_caps = {.time = limits.time.value_or(Seconds::zero()), .nodes = limits.nodes.value_or(0)};
    for (const char* key : {"time", "nodes", "threads", "memory", "rules"}) {
        const std::optional<std::string> value = command_line.last(key);
        if (value) RETURN_IF_ERROR(set_option(options, OptionGroup::Program, key, *value));
    }
    settings.rules = options.engine.rules;
    settings.threads = options.engine.threads;
    settings.memory_bytes = options.engine.memory_mb << 20;
    const MoveCaps& caps = options.move_caps;
    limits.time = caps.time > Seconds::zero() ? std::optional(caps.time) : std::nullopt;
    limits.nodes = caps.nodes > 0 ? std::optional(caps.nodes) : std::nullopt;
    return absl::OkStatus();
}

}  // namespace ziggurat::cli
