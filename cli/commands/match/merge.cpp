// `ziggurat merge`: joins the work of shards.

#include "match/merge.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <map>

#include "cli/commands/training/sample_folder.h"
#include "cli/common/output_files.h"
#include "cli/subcommands.h"
#include "engine/api/training/sample_file.h"
#include "engine/base/try.h"
#include "match/report.h"
#include "match/runner.h"
#include "storage/database.h"

namespace ziggurat::cli {
namespace {

bool is_folder(const std::string& path) {
    std::error_code unknown;
    return std::filesystem::is_directory(path, unknown);
}

absl::Status join_matches(const std::vector<std::string>& inputs, const std::string& out) {
    ASSIGN_OR_RETURN(const match::Folder folder, match::merge(inputs, out));
    std::cout << report(folder.manifest(), folder.standings()) << std::flush;
    if (!finished(folder)) {
        std::cerr << "ziggurat: so far " << out << " has " << folder.standings().games() << " of "
                  << match::Schedule(folder.manifest().settings).games() << " games\n";
    }
    return absl::OkStatus();
}

absl::Status join_training_games(const std::vector<std::string>& inputs, const std::string& out) {
    // Games are known by their numbers, so those of different runs must not meet.
    std::map<std::uint32_t, std::string> frames;
    const auto gather = [&](std::string_view frame) -> absl::Status {
        ASSIGN_OR_RETURN(const TrainingGame game, parse_frame(frame));
        if (frames.try_emplace(game.number, frame).first->second == frame) return absl::OkStatus();
        return absl::FailedPreconditionError(
            absl::StrCat("game ", game.number, " was played twice, and went differently"));
    };
    if (SampleFolder::is_one(out)) RETURN_IF_ERROR(SampleFolder::read(out, gather));
    const std::string flags = SampleFolder::flags_of(inputs.front());
    for (const std::string& input : inputs) {
        RETURN_IF_ERROR(SampleFolder::read(input, gather));
        if (SampleFolder::flags_of(input) != flags)
            return absl::FailedPreconditionError(
                absl::StrCat(input, " was played with other flags than ", inputs.front()));
    }
    ASSIGN_OR_RETURN(SampleFolder folder, SampleFolder::claim(out, flags));
    for (const auto& [number, frame] : frames) RETURN_IF_ERROR(folder.add(frame));
    std::cout << out << " has " << folder.numbers().size() << " training games\n";
    if (!frames.empty() && frames.rbegin()->first > frames.size())
        std::cout << "Some are missing, since their numbers run to " << frames.rbegin()->first << "\n";
    return absl::OkStatus();
}

absl::Status join_databases(const std::vector<std::string>& inputs, const std::string& out) {
    const LockWaiter waiter = announced(wait_ten_minutes, report);
    ASSIGN_OR_RETURN(const Database::Census census, merge_databases(inputs, out, waiter));
    std::cout << out << " has " << census.solved << " solved and " << census.open << " open positions\n";
    return absl::OkStatus();
}

}  // namespace

std::vector<Flag> merge_flags() {
    return {output_flag("out", "PATH", "The folder or database to make, or to add to."),
            {"training", "", "Make training games of match folders."},
            force_flag()};
}

absl::StatusOr<int> merge(const CommandLine& command_line) {
    const std::vector<std::string>& inputs = command_line.operands;
    const std::string out = command_line.last("out").value_or("");
    if (out.empty() || inputs.empty()) {
        return absl::InvalidArgumentError("usage: ziggurat merge INPUT... --out PATH");
    }
    std::signal(SIGXFSZ, SIG_IGN);
    if (command_line.has("training") || std::ranges::any_of(inputs, SampleFolder::is_one)) {
        RETURN_IF_ERROR(join_training_games(inputs, out));
        return EXIT_SUCCESS;
    }
    const bool folders = is_folder(out) || std::any_of(inputs.begin(), inputs.end(), is_folder);
    if (folders) RETURN_IF_ERROR(OutputFiles(command_line, "merge").claim_match_folder(out));
    RETURN_IF_ERROR(folders ? join_matches(inputs, out) : join_databases(inputs, out));
    return EXIT_SUCCESS;
}

}  // namespace ziggurat::cli
