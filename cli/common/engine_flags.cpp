#include "cli/common/engine_flags.h"

#include <algorithm>
#include <atomic>

#include "cli/common/config.h"
#include "cli/common/logging.h"
#include "cli/subcommands.h"
#include "engine/base/thread_pool.h"
#include "engine/base/try.h"
#include "storage/database.h"
#include "storage/outputs.h"

namespace ziggurat::cli {
namespace {

absl::Status apply_flags(const CommandLine& command_line, Options& options) {
    for (const Setting& flag : command_line.flags) {
        if (find_option(OptionGroup::Program, flag.key) != nullptr)
            RETURN_IF_ERROR(set_option(options, OptionGroup::Program, flag.key, flag.value));
    }
    return absl::OkStatus();
}

std::vector<Flag> engine_flags_among(std::initializer_list<std::string_view> names) {
    std::vector<Flag> flags = engine_flags();
    std::erase_if(flags, [&](const Flag& flag) { return std::ranges::count(names, flag.name) == 0; });
    return flags;
}

absl::StatusOr<std::unique_ptr<Engine>> open_engine(const Options& options, const EngineSettings& settings) {
    ASSIGN_OR_RETURN(SolverStores stores, open_book(options.database, options.move_caps.time, report));
    auto engine = std::make_unique<Engine>(settings);
    engine->use_stores(std::move(stores));
    return engine;
}

}  // namespace

std::vector<Flag> engine_flags() {
    std::vector<Flag> flags;
    for (const Option* option : options_in(OptionGroup::Program)) flags.push_back(option->flag);
    flags.push_back(
        {.name = "config",
         .placeholder = "FILE",
         .help = "Read 'key = value' lines, or run a file of GTP commands. Flags override the file."});
    return flags;
}

std::vector<Flag> analysis_flags() {
    return engine_flags_among(
        {"threads", "memory", "seed", "eval", "search", "tune", "network", "rules", "db"});
}

std::vector<Flag> analysts_flags(const std::string& tasks) {
    std::vector<Flag> flags = analysis_flags();
    std::ranges::find(flags, "threads", &Flag::name)->help =
        "How many " + tasks + " to work on at once. The default is one for each core.";
    return flags;
}

std::vector<Flag> solver_flags() { return engine_flags_among({"threads", "memory", "network", "rules"}); }

absl::Status read_solver_flags(const CommandLine& command_line, EngineSettings& settings, Limits& limits) {
    Options options = default_options();
    options.move_caps = {.time = limits.time.value_or(Seconds::zero()), .nodes = limits.nodes.value_or(0)};
    RETURN_IF_ERROR(apply_flags(command_line, options));
    settings = options.engine;
    const MoveCaps& caps = options.move_caps;
    limits.time = caps.time > Seconds::zero() ? std::optional(caps.time) : std::nullopt;
    limits.nodes = caps.nodes > 0 ? std::optional(caps.nodes) : std::nullopt;
    return absl::OkStatus();
}

absl::StatusOr<Analyst> open_analyst(const CommandLine& command_line) {
    Options options = default_options();
    RETURN_IF_ERROR(apply_flags(command_line, options));
    ASSIGN_OR_RETURN(std::unique_ptr<Engine> engine, open_engine(options, options.engine));
    return Analyst{options, std::move(engine)};
}

absl::StatusOr<Analysts> open_analysts(const CommandLine& command_line) {
    Analysts analysts{default_options(), {}};
    EngineSettings& all = analysts.options.engine;
    all.threads = usable_cores();
    RETURN_IF_ERROR(apply_flags(command_line, analysts.options));
    EngineSettings each = all;
    each.threads = 1;
    each.memory_mb = std::max<std::size_t>(1, all.memory_mb / all.threads);
    for (int i = 0; i < all.threads; ++i, ++each.seed) {
        ASSIGN_OR_RETURN(analysts.engines.emplace_back(), open_engine(analysts.options, each));
    }
    return analysts;
}

void Analysts::share_out(std::size_t count, const std::stop_token& stop,
                         const std::function<void(Engine&, std::size_t)>& task) const {
    std::atomic<std::size_t> next = 0;
    ThreadPool(static_cast<int>(engines.size())).run([&](int own) {
        for (std::size_t number = 0; !stop.stop_requested() && (number = next++) < count;)
            task(*engines[own], number);
    });
}

absl::StatusOr<std::unique_ptr<gtp::Session>> open_session(const CommandLine& command_line, Geometry board) {
    Options options = default_options();
    std::vector<ConfigFile> scripts;
    for (const Setting& flag : command_line.flags) {
        if (flag.key != "config") continue;
        ASSIGN_OR_RETURN(const ConfigFile config, ConfigFile::read(flag.value));
        if (config.is_script()) {
            scripts.push_back(config);
            continue;
        }
        RETURN_IF_ERROR(config.for_each_setting(engine_flags(), [&](const Setting& setting) {
            return set_option(options, OptionGroup::Program, setting.key, setting.value);
        }));
    }
    RETURN_IF_ERROR(apply_flags(command_line, options));
    RETURN_IF_ERROR(Outputs(command_line.inputs, false, "").check_not_input(options.log.file));
    RETURN_IF_ERROR(set_log(options.log));

    // Scripts run under the flags, and the flags then override what the scripts have set.
    auto session = std::make_unique<gtp::Session>(options, set_log);
    session->new_game(board);
    RETURN_IF_ERROR(session->set_options(options));
    if (scripts.empty()) return session;  // Applying a flag again can mean verifying a strategy again.
    for (const ConfigFile& script : scripts) RETURN_IF_ERROR(script.run(*session));
    options = session->options();
    RETURN_IF_ERROR(apply_flags(command_line, options));
    RETURN_IF_ERROR(session->set_options(options));
    return session;
}

}  // namespace ziggurat::cli
