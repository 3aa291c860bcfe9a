// The default subcommand: the engine behind GTP on stdin and stdout.

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "cli/common/engine_flags.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "gtp/commands/commands.h"
#include "gtp/protocol/server.h"

namespace ziggurat::cli {
namespace {

// benzene's flags for its log, as ours.
absl::StatusOr<CommandLine> with_our_log_flags(CommandLine command_line) {
    const absl::StatusOr<bool> logs = parse_bool(command_line.last("use-logfile").value_or("1"));
    RETURN_IF_ERROR(in_context("use-logfile", logs.status()));
    if (!*logs) command_line.flags.push_back({"logfile-name", ""});
    for (Setting& flag : command_line.flags) {
        if (flag.key == "quiet" || flag.key == "verbose")
            flag = {"log-level", flag.key == "quiet" ? "off" : "debug"};
    }
    return command_line;
}

}  // namespace

std::vector<Flag> serve_flags() {
    return joined(
        {engine_flags(),
         {{"boardsize", "SIZE", "The board to start on. The default is 11."},
          {"usage", "", "The same as --help."},
          {"quiet", "", "The same as --log-level off."},
          {"verbose", "", "The same as --log-level debug."},
          {"use-logfile", "0|1", "With 0, ignore --logfile-name."},
          {"logfile-level", "LEVEL", "Accepted for scripts written for benzene. It has no effect."}}});
}

absl::StatusOr<int> serve(const CommandLine& command_line) {
    exit_when_stdout_is_abandoned();

    const absl::StatusOr<Geometry> board = parse_geometry(command_line.last("boardsize").value_or("11"));
    RETURN_IF_ERROR(in_context("boardsize", board.status()));
    ASSIGN_OR_RETURN(const CommandLine ours, with_our_log_flags(command_line));
    ASSIGN_OR_RETURN(const std::unique_ptr<gtp::Session> session, open_session(ours, *board));
    const Options& options = session->options();
    spdlog::info("ziggurat {}: threads {}, memory {} MB, seed {}", ZIGGURAT_VERSION, options.engine.threads,
                 options.engine.memory_mb, options.engine.seed);

    if (isatty(STDIN_FILENO) != 0 && options.log.level != LogLevel::Off)
        report("waiting for GTP commands. For a game in the terminal, type quit and run: ziggurat play");

    // Apart from C's streams, a reply leaves in one write however long it is. Unlike std::cin, a stream of
    // our own does not flush std::cout from the reading thread.
    std::ios::sync_with_stdio(false);
    const absl::Status served =
        gtp::serve(std::make_shared<std::istream>(std::cin.rdbuf()), std::cout,
                   [&](const gtp::Request& request) { return gtp::execute(*session, request); });
    if (!served.ok() && !stdout_abandoned(0)) return served;
    if (stdout_abandoned(0)) std::_Exit(EXIT_SUCCESS);  // The last reply has nowhere to go.
    return EXIT_SUCCESS;
}

}  // namespace ziggurat::cli
