#include "options/options.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <random>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/network/network_file.h"
#include "engine/strategy/checker/checker.h"
#include "engine/strategy/play.h"
#include "engine/strategy/strategy_file.h"
#include "options/benzene.h"
#include "options/lists.h"
#include "storage/files.h"

namespace ziggurat {
namespace {

constexpr int kMaxDefaultThreads = 4;
constexpr int kMaxThreads = 256;

constexpr std::array kSwapMeanings{"auto", "pieces", "sides"};
constexpr std::array kCoordinates{"plain", "doubled"};
constexpr std::array kEvaluators{"network", "circuit"};
constexpr std::array kSearches{"best-first", "alpha-beta"};
constexpr std::array kLogLevels{"trace", "debug", "info", "warn", "error", "off"};

std::string list_widget(Choices choices) { return "list/" + absl::StrJoin(choices, "/"); }

template <class Enum>
std::string choice_text(Choices choices, Enum value) {
    return choices[static_cast<std::size_t>(value)];
}

absl::Status set_level(Options& options, const std::string& text) {
    RETURN_IF_ERROR(assign(options.engine.level, parse_integer(text, 1, kFullStrength)));
    options.chosen_level = options.engine.level;
    return absl::OkStatus();
}

absl::Status set_seed(Options& options, const std::string& text) {
    if (text != "-1") return assign(options.engine.seed, parse_count(text));
    options.engine.seed = std::random_device()();
    return absl::OkStatus();
}

absl::Status set_network(Options& options, const std::string& path) {
    std::shared_ptr<const Network> network = builtin_network();
    if (!path.empty()) {
        absl::StatusOr<Network> loaded = parse_file(path, kMaxNetworkMiB, parse_network);
        if (!loaded.ok()) return in_context(path, loaded.status());
        network = std::make_shared<const Network>(*std::move(loaded));
    }
    options.engine.network = network;
    options.network_file = path;
    return absl::OkStatus();
}

absl::StatusOr<Strategy> load_winning_strategy(const std::string& path) {
    ASSIGN_OR_RETURN(Strategy strategy, parse_file(path, kMaxStrategyMiB, parse_strategy));
    if (!strategy.goal.wins_the_game())
        return absl::InvalidArgumentError("it makes a link, and wins no game");
    const std::optional<std::string> flaw = find_flaw(strategy);
    if (flaw) return absl::InvalidArgumentError("the strategy fails: " + *flaw);
    return strategy;
}

absl::Status set_strategy(Options& options, const std::string& path) {
    std::shared_ptr<const StrategyPlayer> player;
    if (!path.empty()) {
        absl::StatusOr<Strategy> loaded = load_winning_strategy(path);
        if (!loaded.ok()) return in_context(path, loaded.status());
        player = std::make_shared<const StrategyPlayer>(*std::move(loaded));
    }
    options.engine.strategy = player;
    options.strategy_file = path;
    return absl::OkStatus();
}

std::vector<Option> own_options() {
    using enum OptionGroup;
    using Text = const std::string&;
    return {
        {.flag = {"level", "N",
                  "How well to play: from 1, for a beginner, to 10, the default, for full strength."},
         .groups = {Program},
         .get = [](const Options& o) { return std::to_string(o.engine.level); },
         .set = set_level},
        {.flag = {"time", "SECONDS",
                  "The most time for a move. With 0, the default, the game clock decides; with no clock and "
                  "no node limit either, a move takes 2 seconds."},
         .groups = {Program},
         .get = [](const Options& o) { return seconds_text(o.move_caps.time); },
         .set = [](Options& o, Text text) { return assign(o.move_caps.time, parse_seconds(text)); }},
        {.flag = {"nodes", "N", "The most positions to search for a move. 0, the default, sets no limit."},
         .groups = {Program},
         .get = [](const Options& o) { return std::to_string(o.move_caps.nodes); },
         .set = [](Options& o, Text text) { return assign(o.move_caps.nodes, parse_count(text)); }},
        {.flag = {"threads", "N", "Threads to think with. The default is one for each core, up to 4."},
         .groups = {Program, Solver},
         .get = [](const Options& o) { return std::to_string(o.engine.threads); },
         .set =
             [](Options& o, Text text) {
                 const absl::StatusOr<int> threads = parse_integer(text, 1, kMaxThreads);
                 return assign(o.engine.threads, ZIGGURAT_THREADS || !threads.ok() ? threads : 1);
             }},
        {.flag = {"memory", "MB",
                  "Megabytes for the tables of the search and the solver. The default is 512."},
         .groups = {Program},
         .get = [](const Options& o) { return std::to_string(o.engine.memory_mb); },
         .set =
             [](Options& o, Text text) {
                 return assign(o.engine.memory_mb, parse_integer<std::size_t>(text, 1, kMaxMemoryMb));
             }},
        {.flag = {"seed", "N",
                  "Fixes the random choices. By default, or with -1, every run has a seed of its own."},
         .groups = {Program},
         .get = [](const Options& o) { return std::to_string(o.engine.seed); },
         .set = set_seed},
        {.flag = {"resign", "0|1",
                  "Resign as soon as a loss is proved. Off by default; the flag alone turns it on.", "1"},
         .groups = {Program},
         .widget = "bool",
         .get = [](const Options& o) { return std::to_string(o.resign); },
         .set = [](Options& o, Text text) { return assign(o.resign, parse_bool(text)); }},
        {.flag = {"ponder", "0|1",
                  "Think on the opponent's time, for up to a minute after each move. Off by default.", "1"},
         .groups = {Program, Mohex, Wolve},
         .widget = "bool",
         .get = [](const Options& o) { return std::to_string(o.engine.ponder); },
         .set = [](Options& o, Text text) { return assign(o.engine.ponder, parse_bool(text)); }},
        {.flag = {"eval", "KIND",
                  "What guides the search: network, the default, or circuit for Anshelevich's alone."},
         .groups = {Program},
         .widget = list_widget(kEvaluators),
         .get = [](const Options& o) { return choice_text(kEvaluators, o.engine.evaluator); },
         .set =
             [](Options& o, Text text) {
                 return assign(o.engine.evaluator, parse_choice<EvaluatorKind>(kEvaluators, text));
             }},
        {.flag = {"search", "KIND",
                  "best-first, the default, or alpha-beta. With --eval circuit it is always alpha-beta."},
         .groups = {Program},
         .widget = list_widget(kSearches),
         .get = [](const Options& o) { return choice_text(kSearches, o.engine.search); },
         .set = [](Options& o,
                   Text text) { return assign(o.engine.search, parse_choice<SearchKind>(kSearches, text)); }},
        {.flag =
             {"tune", "LIST",
              "Change constants of the search, for a match between settings, as in exploration=1.2,noise=0."},
         .groups = {Program},
         .get = [](const Options& o) { return tuning_text(o.engine.tuning); },
         .set = [](Options& o, Text text) { return assign(o.engine.tuning, parse_tuning(text)); }},
        {.flag = {"network", "FILE", "Use these weights in place of the built-in ones."},
         .groups = {Program},
         .get = [](const Options& o) { return o.network_file; },
         .set = set_network},
        {.flag = {"rules", "LIST",
                  "Switch Hex knowledge on or off, as in no-splits,reversible or none,templates. The winner "
                  "stays the same; only the effort differs."},
         .groups = {Program},
         .get = [](const Options& o) { return rules_text(o.engine.rules); },
         .set = [](Options& o, Text text) { return assign(o.engine.rules, parse_rules(text)); }},
        {.flag = {"db", "FILE",
                  "A database made by ziggurat solve, to play from as a perfect book. It is only read."},
         .groups = {Program},
         .get = [](const Options& o) { return o.database; },
         .set = [](Options& o, Text text) { return assign(o.database, absl::StatusOr<std::string>(text)); }},
        {.flag = {"play-strategy", "FILE",
                  "Verify this strategy, and play it at once in every position that it covers."},
         .groups = {Program},
         .get = [](const Options& o) { return o.strategy_file; },
         .set = set_strategy},
        {.flag = {"allow-swap", "0|1", "Play by the swap rule. Off by default; the flag alone turns it on.",
                  "1"},
         .groups = {Program, Game},
         .widget = "bool",
         .get = [](const Options& o) { return std::to_string(o.allow_swap); },
         .set = [](Options& o, Text text) { return assign(o.allow_swap, parse_bool(text)); }},
        {.flag =
             {"swap-meaning", "MEANING",
              "What the move swap-pieces does: pieces, sides (as in benzene), or auto, the default, which "
              "tells by who moves next."},
         .groups = {Program, Game},
         .widget = list_widget(kSwapMeanings),
         .get = [](const Options& o) { return choice_text(kSwapMeanings, o.swap_meaning); },
         .set =
             [](Options& o, Text text) {
                 return assign(o.swap_meaning, parse_choice<SwapMeaning>(kSwapMeanings, text));
             }},
        {.flag = {"coordinates", "KIND",
                  "plain, the default, or doubled for KataHex's coordinates as hexata and LizzieYzy expect "
                  "them."},
         .groups = {Program},
         .widget = list_widget(kCoordinates),
         .get = [](const Options& o) { return choice_text(kCoordinates, o.coordinates); },
         .set =
             [](Options& o, Text text) {
                 return assign(o.coordinates, parse_choice<Coordinates>(kCoordinates, text));
             }},
        {.flag = {"on-little-golem"},
         .groups = {Game},
         .widget = "bool",
         .get = [](const Options& o) { return std::to_string(o.bare_swap); },
         .set = [](Options& o, Text text) { return assign(o.bare_swap, parse_bool(text)); }},
        {.flag = {"game-time", "SECONDS",
                  "Main time for a whole game, for clients that send no clock. 0, the default, is none."},
         .groups = {Program, Game},
         .get = [](const Options& o) { return seconds_text(o.time_control.main); },
         .set = [](Options& o, Text text) { return assign(o.time_control.main, parse_seconds(text)); }},
        {.flag = {"log-level", "LEVEL",
                  "How much goes to stderr: trace, debug, info, warn (the default), error or off."},
         .groups = {Program},
         .widget = list_widget(kLogLevels),
         .get = [](const Options& o) { return choice_text(kLogLevels, o.log.level); },
         .set =
             [](Options& o, Text text) {
                 return assign(o.log.level,
                               parse_choice<LogLevel>(kLogLevels, lower(text) == "warning" ? "warn" : text));
             }},
        {.flag =
             output_flag("logfile-name", "FILE", "Also append the log to this file, at level info or finer."),
         .groups = {Program},
         .get = [](const Options& o) { return o.log.file; },
         .set = [](Options& o, Text text) { return assign(o.log.file, absl::StatusOr<std::string>(text)); }},
        {.flag = {"timelimit", "SECONDS",
                  "The most time for a dfpn- command. 0, the default, sets no limit."},
         .groups = {Solver},
         .get = [](const Options& o) { return seconds_text(o.solver_time); },
         .set = [](Options& o, Text text) { return assign(o.solver_time, parse_seconds(text)); }},
        {.flag = {"live-graphics", "0|1",
                  "Let HexGui draw the search and the solver as they run. Its Solve button turns this on.",
                  "1"},
         .groups = {Program},
         .widget = "bool",
         .get = [](const Options& o) { return std::to_string(o.live_graphics); },
         .set = [](Options& o, Text text) { return assign(o.live_graphics, parse_bool(text)); }},
    };
}

const std::vector<Option>& option_table() {
    static const std::vector<Option> table = [] {
        std::vector<Option> options = own_options();
        std::ranges::move(benzene_options(), std::back_inserter(options));
        return options;
    }();
    return table;
}

}  // namespace

int usable_cores() {
#if ZIGGURAT_THREADS
    cpu_set_t allowed;
    // The call fails only on a machine with more cores than the set holds.
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : kMaxDefaultThreads;
#else
    return 1;
#endif
}

Options default_options() {
    Options options;
    options.engine.threads = std::clamp(usable_cores(), 1, kMaxDefaultThreads);
    options.engine.seed = std::random_device()();
    return options;
}

std::vector<const Option*> options_in(OptionGroup group) {
    std::vector<const Option*> members;
    for (const Option& option : option_table()) {
        if (std::count(option.groups.begin(), option.groups.end(), group) > 0) members.push_back(&option);
    }
    return members;
}

const Option* find_option(OptionGroup group, const std::string& key) {
    const std::vector<const Option*> members = options_in(group);
    const auto found = std::ranges::find(members, absl::StrReplaceAll(lower(key), {{"_", "-"}}),
                                         [](const Option* option) { return option->flag.name; });
    return found == members.end() ? nullptr : *found;
}

absl::Status set_option(Options& options, OptionGroup group, const std::string& key,
                        const std::string& value) {
    const Option* option = find_option(group, key);
    if (option == nullptr) return absl::NotFoundError("unknown option " + excerpt(key));
    return in_context(lower(key),
                      option->set(options, option->flag.placeholder == "FILE" ? with_home(value) : value));
}

}  // namespace ziggurat
