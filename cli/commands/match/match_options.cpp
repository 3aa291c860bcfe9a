#include "cli/commands/match/match_options.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "cli/commands/match/match_table.h"
#include "cli/common/config.h"
#include "cli/common/output_files.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "match/child_process.h"
#include "match/openings.h"

namespace ziggurat::cli {
namespace {

using absl::InvalidArgumentError;
using match::Settings;

constexpr int kDefaultSprtGames = 20'000;
constexpr const char* kDefaultSelfplayNodes = "1000";

const MatchOption* find_option(Event event, const std::string& key) {
    for (const MatchOption& option : match_table()) {
        if (option.flag.name == key && (event == Event::Match || option.selfplay)) return &option;
    }
    return nullptr;
}

// The engine's own options that selfplay hands on to it: all that the runner does not decide.
std::vector<const Option*> handed_on() {
    std::vector<const Option*> options = options_in(OptionGroup::Program);
    std::erase_if(options, [](const Option* option) {
        return find_option(Event::Selfplay, option->flag.name) != nullptr ||
               option->flag.name == "allow-swap" || option->flag.name == "swap-meaning";
    });
    return options;
}

// Takes the settings of files and flags, in order.
class Planner {
  public:
    explicit Planner(Event event) : event_(event) {}

    // Until its first engine, a file or the command line speaks of all engines.
    void begin_source() { engine_is_open_ = false; }

    absl::Status take(const std::string& written_key, const std::string& value) {
        const std::string key = absl::StrReplaceAll(lower(written_key), {{"_", "-"}});
        const MatchOption* option = find_option(event_, key);
        if (option == nullptr) return hand_on(key, value);
        engine_is_open_ |= key == "engine";
        if (option->set != nullptr) {
            RETURN_IF_ERROR(in_context(key, option->set(draft_, value)));
            if (key == "engine") start_from_common(draft_.plan.settings.engines.back());
            return absl::OkStatus();
        }

        std::vector<match::EngineSpec>& engines = draft_.plan.settings.engines;
        if (engine_is_open_) return in_context(key, option->set_for_engine(engines.back(), value));
        if (key == "name") return InvalidArgumentError("name: it belongs after the engine that it names");
        RETURN_IF_ERROR(in_context(key, option->set_for_engine(common_, value)));
        for (match::EngineSpec& engine : engines) RETURN_IF_ERROR(option->set_for_engine(engine, value));
        return absl::OkStatus();
    }

    absl::StatusOr<MatchPlan> finish() {
        Settings& settings = draft_.plan.settings;
        if (event_ == Event::Selfplay) {
            add_own_engine();
        } else {
            RETURN_IF_ERROR(check_engines(settings));
        }
        if (draft_.plan.run.out.empty())
            return InvalidArgumentError("--out must name a folder for the games");
        RETURN_IF_ERROR(check_clocks(settings.clocks));
        RETURN_IF_ERROR(settle_openings());

        const std::optional<int> listed = match::listed_openings(settings);
        if (listed) settings.games = *listed * (settings.selfplay() ? 1 : 2);
        if (settings.sprt) settings.games = kDefaultSprtGames;
        settings.games = draft_.games.value_or(std::min(settings.games, match::kMaxGames));
        return draft_.plan;
    }

  private:
    void start_from_common(match::EngineSpec& engine) const {
        engine.command = std::exchange(engine, common_).command;
    }

    absl::Status hand_on(const std::string& key, const std::string& value) {
        for (const Option* option : handed_on()) {
            if (event_ != Event::Selfplay || option->flag.name != key) continue;
            RETURN_IF_ERROR(in_context(key, option->set(own_options_, value)));
            own_flags_[key] = option->get(own_options_);
            return absl::OkStatus();
        }
        return absl::NotFoundError("unknown option " + excerpt(key));
    }

    // One thread and a node limit make the games repeatable.
    void add_own_engine() {
        own_flags_.try_emplace("threads", "1");
        const bool limited =
            own_options_.move_caps.time > Seconds::zero() || !own_options_.time_control.unlimited();
        if (!limited) own_flags_.try_emplace("nodes", kDefaultSelfplayNodes);
        std::string command = "ziggurat";
        for (const auto& [key, value] : own_flags_)
            command += " " + match::quote_word("--" + key + "=" + value);
        draft_.plan.settings.engines = {{.command = command}};
        draft_.plan.run.program = std::filesystem::read_symlink("/proc/self/exe");
    }

    static absl::Status check_engines(const Settings& settings) {
        if (settings.engines.size() < 2 || std::ssize(settings.engines) > match::kMaxEngines) {
            return InvalidArgumentError(absl::StrCat("a match needs from 2 to ", match::kMaxEngines,
                                                     " engines, each given by --engine"));
        }
        if (settings.sprt && settings.engines.size() != 2)
            return InvalidArgumentError("--sprt needs two engines");
        std::set<std::string> names;
        for (const match::EngineSpec& engine : settings.engines) {
            if (!engine.name.empty() && !names.insert(engine.name).second) {
                return InvalidArgumentError("two engines are named " + excerpt(engine.name));
            }
        }
        return absl::OkStatus();
    }

    static absl::Status check_clocks(const match::Clocks& clocks) {
        const bool per_game = clocks.game > Seconds::zero();
        if (per_game && clocks.move > Seconds::zero()) {
            return InvalidArgumentError("give --time or --game-time, not both");
        }
        if (!per_game && clocks.increment > Seconds::zero()) {
            return InvalidArgumentError("--increment needs --game-time");
        }
        return absl::OkStatus();
    }

    absl::Status settle_openings() {
        Settings& settings = draft_.plan.settings;
        settings.sizes = draft_.sizes.value_or(settings.sizes);
        if (settings.openings == match::OpeningKind::Random) {
            settings.opening_moves =
                draft_.opening_moves.value_or(settings.swap ? 1 : settings.opening_moves);
        } else if (draft_.opening_moves) {
            return InvalidArgumentError("--opening-moves is only for --openings random");
        } else {
            settings.opening_moves = 0;  // A folder must not depend on a default that it does not use.
        }
        if (settings.openings == match::OpeningKind::File)
            RETURN_IF_ERROR(in_context("openings", read_book()));
        for (const Geometry& geometry : settings.sizes) {
            if (settings.swap && !geometry.square()) {
                return InvalidArgumentError("--swap needs a square board, not " + size_name(geometry));
            }
        }
        return absl::OkStatus();
    }

    // The match's sizes become those that the file uses.
    absl::Status read_book() {
        Settings& settings = draft_.plan.settings;
        const std::vector<Geometry> given = std::exchange(settings.sizes, {});
        const auto has = [](const std::vector<Geometry>& sizes, const Geometry& geometry) {
            return std::find(sizes.begin(), sizes.end(), geometry) != sizes.end();
        };
        ASSIGN_OR_RETURN(const std::string text, read_short_text(draft_.opening_file));
        RETURN_IF_ERROR(
            match::read_openings(text, draft_.opening_file, given, [&](const match::Opening& opening) {
                if (draft_.sizes && !has(given, opening.geometry))
                    return InvalidArgumentError("its size, " + size_name(opening.geometry) +
                                                ", is not in --size");
                if (!has(settings.sizes, opening.geometry)) settings.sizes.push_back(opening.geometry);
                settings.book.push_back(opening);
                return absl::OkStatus();
            }));
        if (settings.book.empty()) return InvalidArgumentError(draft_.opening_file + " has none");
        return absl::OkStatus();
    }

    Event event_;
    MatchDraft draft_;
    match::EngineSpec common_;
    bool engine_is_open_ = false;
    Options own_options_;
    std::map<std::string, std::string> own_flags_;
};

}  // namespace

std::vector<Flag> flags_of(Event event) {
    std::vector<Flag> flags;
    for (const MatchOption& option : match_table()) {
        if (event == Event::Match || option.selfplay) flags.push_back(option.flag);
    }
    if (event == Event::Selfplay) {
        for (const Option* option : handed_on()) {
            flags.push_back({.name = option->flag.name,
                             .placeholder = option->flag.placeholder,
                             .help = "For the engine: see ziggurat --help."});
            if (option->flag.name == "threads") flags.back().help += " Here the default is 1.";
            if (option->flag.name == "nodes") {
                absl::StrAppend(&flags.back().help, " Here, with no time limit, the default is ",
                                kDefaultSelfplayNodes, ".");
            }
            if (option->widget == "bool") flags.back().implied_value = "1";
        }
    }
    flags.push_back({.name = "config",
                     .placeholder = "FILE",
                     .help = "Read these settings as 'key = value' lines. Flags override the file."});
    flags.push_back(force_flag());
    return flags;
}

absl::StatusOr<MatchPlan> plan_match(Event event, const CommandLine& command_line) {
    Planner planner(event);
    for (const Setting& flag : command_line.flags) {
        if (flag.key != "config") continue;
        ASSIGN_OR_RETURN(const ConfigFile config, ConfigFile::read(flag.value));
        RETURN_IF_ERROR(config.for_each_setting(flags_of(event), [&](const Setting& setting) {
            return planner.take(setting.key, setting.value);
        }));
        planner.begin_source();
    }
    for (const Setting& flag : command_line.flags) {
        if (flag.key != "config" && flag.key != "force") RETURN_IF_ERROR(planner.take(flag.key, flag.value));
    }
    return planner.finish();
}

}  // namespace ziggurat::cli
