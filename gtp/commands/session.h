#pragma once

#include <absl/status/status.h>

#include <functional>

#include "engine/api/engine.h"
#include "engine/api/game_clock.h"
#include "engine/board/game.h"
#include "engine/records/record.h"
#include "options/options.h"

namespace ziggurat::gtp {

inline constexpr Geometry kDefaultBoard(11);

// What lasts from one command to the next.
class Session {
  public:
    // The log belongs to the process, so its owner is asked to carry out each change, and may refuse.
    using LogSetter = std::function<absl::Status(const LogOptions&)>;

    // Opening the book can fail, so that waits for set_options().
    Session(const Options& options, LogSetter set_log, TimeSource now = steady_time);

    const Options& options() const { return options_; }
    // Takes effect at once, or fails and changes nothing.
    absl::Status set_options(const Options& options);
    // Fills both clocks, even if the control is the one in force.
    void set_time_control(const TimeControl& control);

    // An empty board and full clocks.
    void new_game(Geometry geometry);
    // Full clocks and a game replayed from `source`, which is from the file at `path` if that is given.
    void load_game(Game game, Record source, const std::string& path = "");

    // What the game was loaded from, for its names, comments and variations. Empty for a new game.
    const Record& source() const { return source_; }
    const std::string& source_path() const { return source_path_; }
    void forget_source();
    // Unless the record has a name.
    void name_player(Color color, const std::string& name) {
        const char* const property = color == Color::Black ? "PB" : "PW";
        if (source_.root().get(property).empty()) source_.root().set(property, name);
    }

    // Live graphics would break a match runner, so a config file alone never starts them. The client must
    // have asked too, or shown itself to be HexGui.
    void client_can_draw() { client_draws_ = true; }
    bool draws() const { return client_draws_ && options_.live_graphics; }

    SwapRule swap_rule(Color mover) const {
        return options_.allow_swap ? swap_rule_for(game_, mover) : SwapRule::Off;
    }

    Game& game() { return game_; }
    GameClock& clock() { return clock_; }
    Engine& engine() { return engine_; }

  private:
    Options options_;
    LogSetter set_log_;
    Game game_;
    Record source_;
    std::string source_path_;
    GameClock clock_;
    Engine engine_;
    std::string book_path_;  // Of the book that is open.
    bool client_draws_ = false;
};

}  // namespace ziggurat::gtp
