#include "cli/commands/analysis/collection.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <mutex>

#include "cli/commands/analysis/review_cache.h"
#include "cli/common/progress.h"
#include "cli/common/record_input.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/words.h"
#include "render/player_report.h"
#include "render/review_json.h"

namespace ziggurat::cli {
namespace {

constexpr Seconds kLongestCollectionReview{10};
constexpr std::size_t kMostGamesOfAPlayer = 20'000;

struct PlayersGame {
    int number;  // In the file.
    Color color;
    Record record;
    std::optional<nlohmann::json> findings{};
};

struct Collection {
    std::vector<PlayersGame> games;
    bool any_skipped = false;
};

absl::Status no_such_player(const std::string& player, const std::map<std::string, int>& games_by_name) {
    constexpr std::size_t kNamesShown = 8;
    std::vector<std::pair<std::string, int>> names(games_by_name.begin(), games_by_name.end());
    std::ranges::stable_sort(names, {}, [](const auto& each) { return -each.second; });
    names.resize(std::min(names.size(), kNamesShown));
    const auto shown_name = [](std::string* text, const auto& each) {
        constexpr std::size_t kLongestName = 60;
        absl::StrAppend(text, "'", each.first.substr(0, kLongestName), "'");
    };
    return absl::NotFoundError(
        absl::StrCat("no game has the player '", player, "'",
                     names.empty() ? ", or names any"
                                   : ". The commonest names are " + absl::StrJoin(names, ", ", shown_name)));
}

absl::StatusOr<Collection> read_collection(const CommandLine& command_line, const std::string& player) {
    const std::string& operand = command_line.operands.front();
    Collection collection;
    std::map<std::string, int> games_by_name;
    int number = first_game_number(command_line) - 1;
    const auto skip = [&](const absl::Status& why) {
        report(absl::StrCat(operand_name(operand), ": ", why.message()));
        collection.any_skipped = true;
    };
    RETURN_IF_ERROR(read_record_operand(command_line, operand, [&](const absl::StatusOr<Record>& record) {
        ++number;
        if (!record.ok()) skip(record.status());
        for (const Color color : kColors) {
            const std::string name(trim(record.ok() ? player_name(*record, color) : ""));
            if (!name.empty()) ++games_by_name[name];
            if (lower(name) != lower(player)) continue;
            const absl::Status status =
                in_context(absl::StrCat("game ", number), stages_of(*record).status());
            if (status.ok()) collection.games.push_back({number, color, *record});
            if (!status.ok()) skip(status);
            break;
        }
        return collection.games.size() <= kMostGamesOfAPlayer;
    }));
    if (collection.games.size() > kMostGamesOfAPlayer)
        return absl::OutOfRangeError(
            absl::StrCat("a player may have at most ", kMostGamesOfAPlayer, " games"));
    if (collection.games.empty()) return no_such_player(player, games_by_name);
    return collection;
}

// Gives each game its findings, unless it is stopped first. A review that was cut short is dropped.
void review_games(std::vector<PlayersGame>& games, const Analysts& analysts, const ReviewCache& cache,
                  const std::stop_token& stop) {
    const auto stages_for = [&](const PlayersGame& game) {
        return *stages_of(game.record, analysts.options.allow_swap);
    };
    std::vector<PlayersGame*> waiting;
    for (PlayersGame& game : games) {
        game.findings = cache.find(stages_for(game));
        if (!game.findings) waiting.push_back(&game);
    }
    std::mutex mutex;
    int done = static_cast<int>(games.size() - waiting.size());
    Progress progress(done, static_cast<int>(games.size()));
    progress.update(done, "games");
    bool cache_failed = false;
    analysts.share_out(waiting.size(), stop, [&](Engine& engine, std::size_t number) {
        PlayersGame& game = *waiting[number];
        const std::vector<Stage> stages = stages_for(game);
        Limits limits = review_limits(analysts.options.move_caps, stages, kLongestCollectionReview);
        limits.stop = stop;
        engine.clear();
        const Review review = review_game(engine, stages, limits, nullptr, stages.size());
        if (stop.stop_requested()) return;
        game.findings = findings_json(review);
        const std::scoped_lock lock(mutex);
        const absl::Status kept = cache.keep(stages, *game.findings);
        if (!kept.ok() && !std::exchange(cache_failed, true))
            progress.remark(
                absl::StrCat("ziggurat: a later run cannot carry on from this one: ", kept.message()));
        progress.update(++done, "games");
    });
}

}  // namespace

absl::StatusOr<int> review_collection(const CommandLine& command_line, const OutputFiles& outputs) {
    const std::string player(trim(*command_line.last("player")));
    if (player.empty()) return absl::InvalidArgumentError("--player needs a name");
    if (command_line.has("sgf"))
        return absl::InvalidArgumentError("--sgf is for one game: give --game N, not --player");
    ASSIGN_OR_RETURN(const Analysts analysts, open_analysts(command_line));
    ASSIGN_OR_RETURN(Collection collection, read_collection(command_line, player));
    ASSIGN_OR_RETURN(const ReviewCache cache, ReviewCache::open(command_line, analysts));

    const std::stop_source stop;
    const std::jthread listener = stop_on_signal(stop);
    review_games(collection.games, analysts, cache, stop.get_token());
    if (!std::ranges::all_of(collection.games,
                             [](const PlayersGame& game) { return game.findings.has_value(); })) {
        report("interrupted; the same command carries on");
        return signal_exit_code();
    }

    const PlayersGame& first = collection.games.front();
    PlayerReport summary(player_name(first.record, first.color));
    for (PlayersGame& game : collection.games) {
        const std::vector<Stage> stages = *stages_of(game.record);
        nlohmann::json& json = *game.findings;
        summary.add(game.number, game.record, stages, game.color, json);
        if (!command_line.has("json")) continue;
        json.update(game_json(game.record, stages));
        json.update({{"game", game.number}, {"player", name(game.color)}});
        std::cout << one_line(json) << "\n";
    }
    if (!command_line.has("json")) std::cout << summary.text();
    if (const std::optional<std::string> html = command_line.last("html"))
        RETURN_IF_ERROR(outputs.write_markup(*html, summary.page()));
    return collection.any_skipped ? kSomeSkippedExitCode : 0;
}

}  // namespace ziggurat::cli
