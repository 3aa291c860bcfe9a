// The default subcommand: the engine behind GTP on stdin and stdout.

#include <poll.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "cli/config.h"
#include "cli/logging.h"
#include "cli/subcommands.h"
#include "engine/text/try.h"
#include "gtp/commands/commands.h"
#include "gtp/protocol/server.h"

namespace ziggurat::cli {
namespace {

// Waits up to `timeout_ms`, or for ever if that is negative. With no events asked for, poll() reports only
// that the other end of the pipe, socket or terminal has gone.
bool stdout_abandoned(int timeout_ms) {
    pollfd output{.fd = STDOUT_FILENO, .events = 0, .revents = 0};
    int ready = 0;
    do {
        ready = poll(&output, 1, timeout_ms);
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

// A solve can run for days without writing, so a failed write would come too late to tell.
void exit_when_stdout_is_abandoned() {
    std::signal(SIGPIPE, SIG_IGN);  // A client that only stops reading the log still wants its moves.
    std::thread([] {
        if (stdout_abandoned(-1)) std::_Exit(EXIT_SUCCESS);
    }).detach();
}

absl::Status apply_flags(const CommandLine& command_line, Options& options) {
    for (const Setting& flag : command_line.flags) {
        if (flag.key != "config")
            RETURN_IF_ERROR(set_option(options, OptionGroup::Program, flag.key, flag.value));
    }
    return absl::OkStatus();
}

}  // namespace

std::vector<Flag> serve_flags() {
    std::vector<Flag> flags;
    for (const Option* option : options_in(OptionGroup::Program)) {
        flags.push_back({.name = option->key, .placeholder = option->placeholder, .help = option->help});
        if (option->widget == "bool") flags.back().implied_value = "1";
    }
    flags.push_back({.name = "config",
                     .placeholder = "FILE",
                     .help = "Read 'key = value' lines, or run GTP commands if the name ends in .htp. Flags "
                             "override the file."});
    return flags;
}

absl::StatusOr<int> serve(const CommandLine& command_line) {
    exit_when_stdout_is_abandoned();

    Options options = default_options();
    std::vector<std::string> scripts;
    for (const Setting& flag : command_line.flags) {
        if (flag.key != "config") continue;
        if (is_script(flag.value)) {
            scripts.push_back(flag.value);
        } else {
            RETURN_IF_ERROR(read_config(flag.value, options));
        }
    }
    RETURN_IF_ERROR(apply_flags(command_line, options));
    RETURN_IF_ERROR(set_log(options.log));

    // Scripts run under the flags, and the flags then override what the scripts have set.
    gtp::Session session(options, set_log);
    RETURN_IF_ERROR(session.set_options(options));
    for (const std::string& script : scripts) RETURN_IF_ERROR(run_script(script, session));
    options = session.options();
    RETURN_IF_ERROR(apply_flags(command_line, options));
    RETURN_IF_ERROR(session.set_options(options));
    spdlog::info("ziggurat {}: threads {}, memory {} MB, seed {}", ZIGGURAT_VERSION, options.engine.threads,
                 options.engine.memory_mb, options.engine.seed);

    // Apart from C's streams, a reply leaves in one write however long it is. Unlike std::cin, a stream of
    // our own does not flush std::cout from the reading thread.
    std::ios::sync_with_stdio(false);
    const absl::Status served =
        gtp::serve(std::make_shared<std::istream>(std::cin.rdbuf()), std::cout,
                   [&](const gtp::Request& request) { return gtp::execute(session, request); });
    if (!served.ok() && !stdout_abandoned(0)) return served;
    return EXIT_SUCCESS;
}

}  // namespace ziggurat::cli
