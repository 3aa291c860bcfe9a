// `ziggurat training-games`: self-play for the network to learn from.

#include <absl/strings/str_join.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "cli/commands/match/match_table.h"
#include "cli/commands/training/sample_folder.h"
#include "cli/common/output_files.h"
#include "cli/common/progress.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/api/training/real_games.h"
#include "engine/api/training/sample_file.h"
#include "engine/api/training/self_play.h"
#include "engine/base/text.h"
#include "engine/base/thread_pool.h"
#include "engine/base/try.h"
#include "engine/records/limits.h"
#include "options/options.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

constexpr int kMostGamesAtOnce = 4096;

template <class T>
absl::StatusOr<T> number_flag(const CommandLine& command_line, const char* name, T usual, T least, T most) {
    const absl::StatusOr<T> number =
        parse_integer(command_line.last(name).value_or(absl::StrCat(usual)), least, most);
    RETURN_IF_ERROR(in_context(name, number.status()));
    return number;
}

absl::Status read_self_play_flags(const CommandLine& command_line, SelfPlaySettings& settings) {
    ASSIGN_OR_RETURN(settings.sides, parse_sides(command_line.last("size").value_or("11")));
    ASSIGN_OR_RETURN(settings.nodes, number_flag<std::uint64_t>(command_line, "nodes", 100, 1, 1'000'000));
    ASSIGN_OR_RETURN(settings.seed, number_flag<std::uint64_t>(command_line, "seed", 1, 0, UINT64_MAX));
    ASSIGN_OR_RETURN(const int percent, number_flag(command_line, "starts-share", 30, 0, 100));
    settings.starts_share = percent / 100.0;
    if (const std::optional<std::string> path = command_line.last("blind-spots")) {
        absl::StatusOr<BlindSpots> spots = parse_file(*path, kMaxSamplesMiB, find_blind_spots);
        if (!spots.ok()) return in_context(*path, spots.status());
        settings.blind_spots = *std::move(spots);
    }
    Options options;
    RETURN_IF_ERROR(
        set_option(options, OptionGroup::Program, "network", command_line.last("network").value_or("")));
    settings.network = options.engine.network;
    return absl::OkStatus();
}

absl::Status play_games(const SelfPlaySettings& settings, const std::vector<std::uint32_t>& numbers,
                        int threads, SampleFolder& folder, std::stop_source& stop) {
    const int before = static_cast<int>(folder.numbers().size());
    Progress progress(before, before + static_cast<int>(numbers.size()));
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    absl::Status status;
    ThreadPool(std::clamp(static_cast<int>(numbers.size()), 1, threads)).run([&](int) {
        for (std::size_t i = 0; !stop.stop_requested() && (i = next++) < numbers.size();) {
            const std::optional<TrainingGame> game =
                play_training_game(settings, numbers[i], stop.get_token());
            const std::lock_guard lock(mutex);
            if (game && status.ok()) status = folder.add(to_frame(*game));
            if (!status.ok()) stop.request_stop();
            progress.update(static_cast<int>(folder.numbers().size()), "games");
        }
    });
    return status;
}

}  // namespace

std::vector<Flag> training_games_flags() {
    return {output_flag("out", "DIR", "The folder for the games. If it has some, the run carries on."),
            {"games", "N", "How many. The default is 100."},
            {"size", "SIZES",
             "Square boards, of which each game draws one: 11, the default, or 9,11,11,13 or 9-15."},
            {"nodes", "N", "For a thorough move; a quick one gets a quarter. The default is 100."},
            {"network", "FILE", "Use these weights in place of the built-in ones."},
            {"starts", "FILE", "Real games, from whose positions some games begin, on their own boards."},
            {"starts-share", "PERCENT", "How many do. The default is 30."},
            {"blind-spots", "FILE",
             "An earlier games.samples. The fifth of its games that were misjudged most are played again, "
             "from just before the error."},
            {"seed", "N", "Fixes the games. The default is 1."},
            {"concurrency", "N", "Games to play at once. The default is 1."},
            {"shard", "K/N", "Play only share K of N, counted from 1. ziggurat merge joins them."}};
}

absl::StatusOr<int> training_games(const CommandLine& command_line) {
    SelfPlaySettings settings;
    RETURN_IF_ERROR(read_self_play_flags(command_line, settings));
    ASSIGN_OR_RETURN(const int games, number_flag(command_line, "games", 100, 1, match::kMaxGames));
    ASSIGN_OR_RETURN(const int threads, number_flag(command_line, "concurrency", 1, 1, kMostGamesAtOnce));
    const absl::StatusOr<match::Shard> shard = parse_shard(command_line.last("shard").value_or("1/1"));
    RETURN_IF_ERROR(in_context("shard", shard.status()));
    const std::string out = command_line.last("out").value_or("");
    if (out.empty()) return absl::InvalidArgumentError("--out must name a folder for the games");
    absl::StatusOr<RealGames> real = RealGames();
    if (const std::optional<std::string> path = command_line.last("starts")) {
        real = parse_file(*path, kMaxRecordFileMiB, read_real_games);
        if (!real.ok()) return in_context(*path, real.status());
        settings.starts = real->starts;
    }

    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
    const std::string flags = absl::StrCat("--size ", absl::StrJoin(settings.sides, ","), " --nodes ",
                                           settings.nodes, " --seed ", settings.seed);
    ASSIGN_OR_RETURN(SampleFolder folder, SampleFolder::claim(out, flags));
    std::vector<std::uint32_t> numbers;
    for (int number = shard->index; number <= games; number += shard->count) {
        if (!folder.numbers().contains(number)) numbers.push_back(number);
    }
    std::stop_source stop;
    const std::jthread watcher = stop_on_signal(stop);
    RETURN_IF_ERROR(play_games(settings, numbers, threads, folder, stop));
    if (!stop.stop_requested()) return EXIT_SUCCESS;
    report("interrupted; the same command carries on");
    return signal_exit_code();
}

}  // namespace ziggurat::cli
