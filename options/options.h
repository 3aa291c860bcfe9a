#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engine/api/engine.h"
#include "engine/api/time_management.h"
#include "engine/board/game.h"
#include "options/flag.h"

namespace ziggurat {

enum class LogLevel : std::uint8_t { Trace, Debug, Info, Warn, Error, Off };

struct LogOptions {
    LogLevel level = LogLevel::Warn;  // A client that never reads stderr must not block the engine.
    std::string file{};

    bool operator==(const LogOptions&) const = default;
};

// How cells are written in the commands that KataHex's clients use.
enum class Coordinates : std::uint8_t { Plain, Doubled };

inline constexpr std::size_t kMaxMemoryMb = std::size_t{1} << 20;

// Everything a user can set.
struct Options {
    EngineSettings engine{};
    int chosen_level = kFullStrength;  // MoHex's max_games may hold engine.level below it.
    std::string network_file{};        // Where engine.network came from. Empty for the built-in one.
    std::string strategy_file{};       // Likewise for engine.strategy.
    std::string database{};            // The solver's, as a book. Empty for none.
    MoveCaps move_caps{};
    TimeControl time_control{};
    bool allow_swap = false;
    SwapMeaning swap_meaning = SwapMeaning::Auto;
    bool bare_swap = false;  // Write a swap as Little Golem does.
    Coordinates coordinates = Coordinates::Plain;
    bool resign = false;
    Seconds solver_time{};  // Zero sets no limit.
    bool live_graphics = false;
    LogOptions log{};
    std::map<std::string, std::string> benzene_values{};  // Of the keys that have no effect.
};

// Those that taskset or a scheduler has left to this process.
int usable_cores();

// With a thread for each core that the process may use, up to four, and a random seed.
Options default_options();

// The lists in which an option can appear.
enum class OptionGroup : std::uint8_t {
    Program,  // Flags, config keys and param_ziggurat.
    Game,     // param_game.
    Solver,   // param_dfpn.
    Mohex,    // param_mohex.
    Wolve,    // param_wolve.
};

// The one declaration of an option, from which flags, config keys, GTP parameters and help all follow.
struct Option {
    Flag flag{};  // Its name is the key.
    std::vector<OptionGroup> groups{};
    std::string widget = "string";  // In HexGui's forms: string, bool or list/a/b.
    bool idle = false;              // Accepted for the sake of benzene's users, but with no effect.
    std::function<std::string(const Options&)> get{};
    std::function<absl::Status(Options&, const std::string& value)> set{};
};

std::vector<const Option*> options_in(OptionGroup group);

// Keys ignore letter case, and '_' is the same as '-'. Null if there is none.
const Option* find_option(OptionGroup group, const std::string& key);

// An error names the key and changes nothing.
absl::Status set_option(Options& options, OptionGroup group, const std::string& key,
                        const std::string& value);

}  // namespace ziggurat
