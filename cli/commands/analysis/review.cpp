// `ziggurat review`: what went wrong in a game, or in a player's games, or a page for a match.

#include "engine/api/review/review.h"

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "cli/commands/analysis/collection.h"
#include "cli/common/engine_flags.h"
#include "cli/common/output_files.h"
#include "cli/common/progress.h"
#include "cli/common/record_input.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "match/page.h"
#include "render/annotations.h"
#include "render/commentary.h"
#include "render/review_json.h"
#include "render/review_page.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

absl::Status review_match(const std::string& path, const CommandLine& command_line,
                          const OutputFiles& outputs) {
    ASSIGN_OR_RETURN(const match::Folder folder, match::Folder::read(path));
    const std::optional<std::string> html = command_line.last("html");
    if (!html || command_line.has("sgf") || command_line.has("game") || command_line.has("player") ||
        command_line.has("json")) {
        return absl::InvalidArgumentError("a match folder takes --html alone; its games are files in sgf/");
    }
    if (folder.games().empty()) return absl::FailedPreconditionError(path + " has no games yet");
    return outputs.write_markup(*html, match::page(folder));
}

// A match owns these names even while they are absent or empty.
absl::Status check_outside_matches(const std::string& path) {
    const std::filesystem::path file = real_path(path);
    const std::filesystem::path folder = file.parent_path();
    const bool in_match =
        match::Folder::holds_match(folder) && file.extension().string().starts_with(".json");
    const bool among_games = folder.filename() == "sgf" && match::Folder::holds_match(folder.parent_path()) &&
                             parse_integer(file.stem().string(), 1, INT32_MAX).ok() &&
                             file.extension() == ".sgf";
    if (!in_match && !among_games) return absl::OkStatus();
    return absl::InvalidArgumentError(path + ": this name belongs to the match in that folder");
}

Review review_with_progress(const Analyst& analyst, std::vector<Stage> stages) {
    const std::stop_source stop;
    const std::jthread listener = stop_on_signal(stop);
    Limits limits = review_limits(analyst.options.move_caps, stages);
    limits.stop = stop.get_token();
    Progress progress(0, static_cast<int>(stages.size()));
    return review_game(*analyst.engine, std::move(stages), limits,
                       [&](int done, const std::vector<Stage>&) { progress.update(done, "positions"); });
}

}  // namespace

std::vector<Flag> review_flags() {
    return joined(
        {{output_flag("html", "FILE", "Write one self-contained page."),
          output_flag("sgf", "FILE", "Write the game with comments and variations, for HexGui."),
          force_flag(),
          {"json", "", "Print a line of JSON for each game, in place of the summary."},
          {"player", "NAME", "Review every game of this player, and report on them together."},
          output_flag(
              "cache", "DIR",
              "With --player: where finished reviews are kept. The default is ~/.cache/ziggurat/reviews."),
          {"allow-swap", "0|1", "The game was played by the swap rule, though nobody swapped.", "1"},
          {"time", "SECONDS",
           "For the whole game. The default is a second a move, and at most 55, or 10 with --player."},
          {"nodes", "N", "The most positions to search, for the whole game."},
          list_size_flag()},
         record_flags(),
         analysis_flags()});
}

absl::StatusOr<int> review(const CommandLine& command_line) {
    if (command_line.operands.size() != 1) {
        return absl::InvalidArgumentError("give one record, link or match folder, and quote a list of moves");
    }
    const std::string& operand = command_line.operands[0];
    const std::optional<std::string> html = command_line.last("html");
    const std::optional<std::string> sgf = command_line.last("sgf");
    OutputFiles outputs(command_line, "review");
    for (const std::optional<std::string>& path : {html, sgf}) {
        if (path && !command_line.has("force")) RETURN_IF_ERROR(check_outside_matches(*path));
        RETURN_IF_ERROR(outputs.claim_sealed(path));
    }
    if (std::error_code unknown; std::filesystem::is_directory(operand, unknown)) {
        RETURN_IF_ERROR(review_match(operand, command_line, outputs));
        return 0;
    }

    if (command_line.has("player")) return review_collection(command_line, outputs);
    if (command_line.has("cache")) return absl::InvalidArgumentError("--cache needs --player");

    ASSIGN_OR_RETURN(const Record record, chosen_record(command_line, IfSeveral::TakeFirst));
    ASSIGN_OR_RETURN(const Analyst analyst, open_analyst(command_line));
    ASSIGN_OR_RETURN(std::vector<Stage> stages, stages_of(record, analyst.options.allow_swap));
    const Review found = review_with_progress(analyst, std::move(stages));
    if (html) RETURN_IF_ERROR(outputs.write_markup(*html, review_page(record, found)));
    if (sgf) RETURN_IF_ERROR(outputs.write_record(*sgf, annotated(record, found)));
    if (command_line.has("json")) {
        nlohmann::json json = findings_json(found);
        json.update(game_json(record, found.stages));
        std::cout << one_line(json) << "\n";
    } else {
        std::cout << review_summary(found);
    }
    return 0;
}

}  // namespace ziggurat::cli
