// `ziggurat match` and `ziggurat selfplay`.

#include <absl/strings/str_format.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "cli/commands/match/match_options.h"
#include "cli/common/output_files.h"
#include "cli/common/progress.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/base/try.h"
#include "match/report.h"

namespace ziggurat::cli {
namespace {

std::string fault_line(const match::Manifest& manifest, const match::PlayedGame& game) {
    const int loser = match::Schedule(manifest.settings).fixture(game.number).engine(opponent(game.winner));
    return absl::StrFormat("game %d: %s loses (%s): %s", game.number, manifest.players[loser].name,
                           name(game.reason), game.detail);
}

absl::StatusOr<match::Folder> run_with_progress(const MatchPlan& plan) {
    std::stop_source stop;
    const std::jthread watcher = stop_on_signal(stop);
    std::optional<Progress> progress;
    const auto observe = [&](const match::Folder& folder, const match::PlayedGame* game) {
        const int done = folder.standings().games();
        if (!progress) progress.emplace(done, match::Schedule(plan.settings).games_in(plan.run.shard));
        if (game != nullptr && is_fault(game->reason)) progress->remark(fault_line(folder.manifest(), *game));
        progress->update(done, running_score(folder.manifest(), folder.standings()));
    };
    return match::run(plan.settings, plan.run, stop.get_token(), observe);
}

absl::StatusOr<int> hold(Event event, const CommandLine& command_line) {
    ASSIGN_OR_RETURN(const MatchPlan plan, plan_match(event, command_line));
    RETURN_IF_ERROR(OutputFiles(command_line, "match").claim_match_folder(plan.run.out));
    // A dead engine and a file at its size limit then show as failed writes.
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);  // If our parent ignored it, exit statuses would be lost.

    const absl::StatusOr<match::Folder> folder = run_with_progress(plan);
    if (!folder.ok() && !absl::IsCancelled(folder.status())) return folder.status();
    if (folder.ok()) std::cout << report(folder->manifest(), folder->standings()) << std::flush;
    if (folder.ok() && finished(*folder)) return EXIT_SUCCESS;
    std::cerr << "ziggurat: interrupted; the same command carries on\n";
    return signal_exit_code();
}

}  // namespace

std::vector<Flag> match_flags() { return flags_of(Event::Match); }
absl::StatusOr<int> play_match(const CommandLine& command_line) { return hold(Event::Match, command_line); }

std::vector<Flag> selfplay_flags() { return flags_of(Event::Selfplay); }
absl::StatusOr<int> selfplay(const CommandLine& command_line) { return hold(Event::Selfplay, command_line); }

}  // namespace ziggurat::cli
