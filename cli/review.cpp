// `ziggurat review`: what went wrong in a game, or a page for a match.

#include "engine/review/review.h"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <limits>

#include "cli/engine_flags.h"
#include "cli/progress.h"
#include "cli/record_input.h"
#include "cli/signals.h"
#include "cli/subcommands.h"
#include "engine/records/files.h"
#include "engine/review/commentary.h"
#include "engine/review/review_page.h"
#include "engine/text/text.h"
#include "engine/text/try.h"
#include "engine/text/write_file.h"
#include "gtp/match/page.h"

namespace ziggurat::cli {
namespace {

constexpr Seconds kTimePerStage{1};
constexpr Seconds kLongestReview{55};
constexpr std::size_t kMostStages = 2000;

bool lies_in(const std::filesystem::path& file, const std::filesystem::path& folder) {
    std::error_code unknown;
    const std::filesystem::path relative = std::filesystem::relative(file, folder, unknown);
    return !relative.empty() && *relative.begin() != "..";
}

absl::Status review_match(const std::string& path, const CommandLine& command_line) {
    ASSIGN_OR_RETURN(const match::Folder folder, match::Folder::read(path));
    const std::optional<std::string> html = command_line.last("html");
    if (!html || command_line.has("sgf") || command_line.has("game")) {
        return absl::InvalidArgumentError("a match folder takes --html alone; its games are files in sgf/");
    }
    if (std::filesystem::path(*html).extension() != ".html" && lies_in(*html, path))
        return absl::InvalidArgumentError("inside the match folder, the page's name must end in .html");
    if (folder.games().empty()) return absl::FailedPreconditionError(path + " has no games yet");
    return in_context(*html, write_file(*html, match::page(folder)));
}

absl::StatusOr<Record> chosen_game(const std::string& operand, const std::optional<std::string>& choice) {
    const absl::StatusOr<int> wanted =
        parse_integer(choice.value_or("1"), 1, std::numeric_limits<int>::max() - 1);
    RETURN_IF_ERROR(in_context("game", wanted.status()));
    absl::StatusOr<Record> chosen;
    int games = 0;
    read_record_operand(operand, [&](absl::StatusOr<Record> record) {
        if (++games <= *wanted) chosen = std::move(record);
        return games <= *wanted;
    });
    if (games < *wanted && (games > 1 || chosen.ok()))
        chosen = absl::OutOfRangeError(absl::StrCat("its last game is number ", games));
    RETURN_IF_ERROR(in_context(operand_name(operand), chosen.status()));
    if (games > 1 && !choice) std::cerr << "ziggurat: reviewing the first game; --game N takes another\n";
    return chosen;
}

Review review_with_progress(gtp::Session& session, std::vector<Stage> stages) {
    MoveCaps caps = session.options().move_caps;
    if (caps.time == Seconds::zero() && caps.nodes == 0)
        caps.time = std::min(kLongestReview, kTimePerStage * static_cast<double>(stages.size()));
    const std::stop_source stop;
    const std::jthread listener = stop_on_signal(stop);
    Limits limits = analysis_limits(caps);
    limits.stop = stop.get_token();
    Progress progress(0, static_cast<int>(stages.size()));
    return review_game(session.engine(), std::move(stages), limits,
                       [&](int done) { progress.update(done, "positions"); });
}

}  // namespace

std::vector<Flag> review_flags() {
    return joined(
        {{{"html", "FILE", "Write one self-contained page."},
          {"sgf", "FILE", "Write the game with comments and variations, for HexGui."},
          {"game", "N", "Which game of a collection. The default is the first."},
          {"time", "SECONDS", "For the whole game. The default is a second a move, and at most 55."},
          {"nodes", "N", "The most positions to search, for the whole game."}},
         analysis_flags()});
}

absl::StatusOr<int> review(const CommandLine& command_line) {
    if (command_line.operands.size() != 1) {
        return absl::InvalidArgumentError("give one record, link or match folder, and quote a list of moves");
    }
    const std::string& operand = command_line.operands[0];
    const std::optional<std::string> html = command_line.last("html");
    const std::optional<std::string> sgf = command_line.last("sgf");
    for (const std::optional<std::string>& path : {html, sgf}) {
        if (path) RETURN_IF_ERROR(in_context(*path, check_writable(*path)));
    }
    if (std::error_code unknown; std::filesystem::is_directory(operand, unknown)) {
        RETURN_IF_ERROR(review_match(operand, command_line));
        return 0;
    }
    if (std::error_code unknown;
        html && (html == sgf || std::filesystem::equivalent(*html, operand, unknown))) {
        return absl::InvalidArgumentError("--html needs a file of its own");
    }
    if (std::error_code unknown; sgf && std::filesystem::equivalent(*sgf, operand, unknown)) {
        return absl::InvalidArgumentError("--sgf would overwrite the record");
    }

    ASSIGN_OR_RETURN(const Record record, chosen_game(operand, command_line.last("game")));
    if (record.main_line().size() > kMostStages)
        return absl::OutOfRangeError(absl::StrCat("a game to review has at most ", kMostStages, " nodes"));
    ASSIGN_OR_RETURN(std::vector<Stage> stages, stages_of(record));
    ASSIGN_OR_RETURN(const std::unique_ptr<gtp::Session> session, open_session(command_line));
    const Review found = review_with_progress(*session, std::move(stages));
    if (html) RETURN_IF_ERROR(in_context(*html, write_file(*html, review_page(record, found))));
    if (sgf) RETURN_IF_ERROR(in_context(*sgf, save_record(annotated(record, found), *sgf)));
    std::cout << review_summary(found);
    return 0;
}

}  // namespace ziggurat::cli
