#include "match/runner.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "match/openings.h"
#include "match/referee.h"

namespace ziggurat::match {
namespace {

// One shard sees too few of the pairs to stop the test.
bool decided(const Folder& folder) {
    return folder.manifest().shard.count == 1 && folder.standings().decided();
}

// An engine without a name of the user's gets its own, with its place added if another has the same.
void assign_names(const Settings& settings, std::vector<Identity>& players) {
    const auto uses = [](const std::vector<Identity>& among, const std::string& name) {
        return std::count_if(among.begin(), among.end(),
                             [&](const Identity& each) { return each.name == name; });
    };
    for (std::size_t i = 0; i < players.size(); ++i) {
        if (!settings.engines[i].name.empty()) players[i].name = settings.engines[i].name;
        if (players[i].name.empty()) players[i].name = "engine";
    }
    const std::vector<Identity> claimed = players;
    for (std::size_t i = 0; i < players.size(); ++i) {
        if (!settings.engines[i].name.empty() || uses(claimed, claimed[i].name) == 1) continue;
        do {
            absl::StrAppend(&players[i].name, "-", i + 1);
        } while (uses(players, players[i].name) > 1 || uses(claimed, players[i].name) > 0);
    }
}

absl::StatusOr<std::vector<Identity>> audition(const Settings& settings, const Patience& patience,
                                               const std::stop_token& stop) {
    std::vector<Identity> players;
    for (const EngineSpec& spec : settings.engines) {
        const absl::StatusOr<Identity> identity = Contestant(spec, settings, patience, stop).audition();
        RETURN_IF_ERROR(in_context("cannot start '" + spec.command + "'", identity.status()));
        players.push_back(*identity);
    }
    assign_names(settings, players);
    return players;
}

// The folder has the command without this machine's path, so that it can be carried on elsewhere.
Settings with_program(Settings settings, const std::string& program) {
    if (program.empty()) return settings;
    std::string& command = settings.engines[0].command;
    command.replace(0, command.find(' '), quote_word(program));
    return settings;
}

// Hands out games to its threads, and stores them as they finish.
class Runner {
  public:
    Runner(const Settings& settings, const RunOptions& options, Folder& folder, const Observer& observer)
        : settings_(settings), options_(options), schedule_(settings), observer_(observer), folder_(folder) {
        // A pair that was begun keeps its opening, even if this release would have chosen another.
        for (const auto& [number, game] : folder.games()) {
            begun_.try_emplace(schedule_.fixture(number).opening, game.opening);
        }
    }

    absl::Status run(const std::stop_token& stop) {
        const std::stop_callback pass_on(stop, [this] { stop_.request_stop(); });
        std::vector<std::jthread> threads;
        threads.reserve(options_.concurrency);
        for (int i = 0; i < options_.concurrency; ++i) threads.emplace_back([this] { work(); });
        threads.clear();
        return error_;
    }

  private:
    void work() {
        Referee referee(settings_, stop_.get_token());
        Openings openings(settings_);
        std::array<std::optional<Contestant>, 2> seats;
        while (const std::optional<Fixture> fixture = take_fixture()) {
            ByColor<Contestant*> players;
            for (const Color color : kColors) {
                std::optional<Contestant>& seat = seats[fixture->seat[color]];
                const EngineSpec& spec = settings_.engines[fixture->engine(color)];
                if (!seat || &seat->spec() != &spec) {
                    seat.emplace(spec, settings_, options_.patience, stop_.get_token());
                }
                players[color] = &*seat;
            }
            const auto begun = begun_.find(fixture->opening);
            const Opening opening = begun != begun_.end() ? begun->second : openings.at(fixture->opening);
            store(referee.play(fixture->number, opening, players));
        }
    }

    std::optional<Fixture> take_fixture() {
        const std::lock_guard lock(mutex_);
        while (!stop_.stop_requested() && next_ <= schedule_.games()) {
            const int number = next_++;
            if (schedule_.in_shard(number, options_.shard) && !folder_.games().contains(number)) {
                return schedule_.fixture(number);
            }
        }
        return std::nullopt;
    }

    void store(const absl::StatusOr<PlayedGame>& game) {
        const std::lock_guard lock(mutex_);
        if (absl::IsCancelled(game.status()) || !error_.ok() || decided(folder_)) return;
        error_ = game.ok() ? folder_.add({&*game, 1}) : game.status();
        if (error_.ok()) observer_(folder_, &*game);
        if (!error_.ok() || decided(folder_)) stop_.request_stop();
    }

    const Settings& settings_;
    const RunOptions& options_;
    const Schedule schedule_;
    const Observer& observer_;
    std::map<int, Opening> begun_;
    std::stop_source stop_;

    std::mutex mutex_;  // For all below.
    Folder& folder_;
    int next_ = 1;
    absl::Status error_;
};

}  // namespace

absl::StatusOr<Folder> run(const Settings& settings, const RunOptions& options, const std::stop_token& stop,
                           const Observer& observer) {
    const Settings runnable = with_program(settings, options.program);
    Manifest wanted{.settings = settings, .shard = options.shard};
    // A mistyped command must leave no folder that would refuse the right one.
    const bool resuming = Folder::holds_match(options.out);
    if (!resuming) {
        ASSIGN_OR_RETURN(wanted.players, audition(runnable, options.patience, stop));
    }
    ASSIGN_OR_RETURN(Folder folder, Folder::claim(options.out, wanted, options.extend));
    if (!finished(folder)) {
        if (resuming) RETURN_IF_ERROR(audition(runnable, options.patience, stop).status());
        observer(folder, nullptr);
        RETURN_IF_ERROR(Runner(runnable, options, folder, observer).run(stop));
    }
    RETURN_IF_ERROR(folder.write_summary());
    return folder;
}

bool finished(const Folder& folder) {
    const Manifest& manifest = folder.manifest();
    return decided(folder) ||
           folder.standings().games() >= Schedule(manifest.settings).games_in(manifest.shard);
}

}  // namespace ziggurat::match
