#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <string>
#include <vector>

#include "engine/board/game.h"
#include "engine/clock/budget.h"
#include "engine/player/engine.h"

namespace ziggurat {

enum class LogLevel : std::uint8_t { Trace, Debug, Info, Warn, Error, Off };

struct LogOptions {
    LogLevel level = LogLevel::Warn;  // A client that never reads stderr must not block the engine.
    std::string file{};

    bool operator==(const LogOptions&) const = default;
};

// Everything a user can set.
struct Options {
    EngineSettings engine{};
    std::string network_file{};   // Where engine.network came from. Empty for the built-in one.
    std::string strategy_file{};  // Likewise for engine.strategy.
    std::string database{};       // The solver's, as a book. Empty for none.
    MoveCaps move_caps{};
    TimeControl time_control{};
    bool allow_swap = false;
    SwapMeaning swap_meaning = SwapMeaning::Auto;
    Seconds solver_time{};  // Zero sets no limit.
    bool live_graphics = false;
    LogOptions log{};
};

// With a thread for each core, up to four, and a random seed.
Options default_options();

// The lists in which an option can appear.
enum class OptionGroup : std::uint8_t {
    Program,  // Flags, config keys and param_ziggurat.
    Game,     // param_game.
    Solver,   // param_dfpn.
};

// The one declaration of an option, from which flags, config keys, GTP parameters and help all follow.
struct Option {
    std::string key{};
    std::vector<OptionGroup> groups{};
    std::string placeholder{};      // Stands for the value in help.
    std::string widget = "string";  // In HexGui's forms: string, bool or list/a/b.
    std::string help{};
    std::string (*get)(const Options&) = nullptr;
    absl::Status (*set)(Options&, const std::string& value) = nullptr;
};

std::vector<const Option*> options_in(OptionGroup group);

// Keys ignore letter case, and '_' is the same as '-'. An error names the key and changes nothing.
absl::Status set_option(Options& options, OptionGroup group, const std::string& key,
                        const std::string& value);

}  // namespace ziggurat
