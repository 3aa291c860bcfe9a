#include "gtp/commands/session.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "engine/text/text.h"
#include "engine/text/try.h"

namespace ziggurat::gtp {

Session::Session(const Options& options, LogSetter set_log, TimeSource now)
    : options_(options),
      set_log_(std::move(set_log)),
      game_(kDefaultBoard, options.swap_meaning),
      source_(kDefaultBoard),
      clock_(std::move(now)),
      engine_(options.engine) {
    clock_.reset(options.time_control);
}

absl::Status Session::set_options(const Options& options) {
    if (options.log != options_.log) RETURN_IF_ERROR(set_log_(options.log));
    bool announced = false;
    const LockWaiter waiter = [&](const std::string& path, Seconds waited) {
        constexpr Seconds kNoticeable{0.3};
        if (waited >= kNoticeable && !std::exchange(announced, true))
            spdlog::warn("waiting for {}, which another process has locked", printable(path));
        const Seconds limit = options.move_caps.time;
        return limit > Seconds::zero() ? waited < std::max(limit, 3 * kNoticeable)
                                       : wait_ten_minutes(path, waited);
    };
    if (const absl::Status opened = engine_.open_book(options.database, waiter); !opened.ok()) {
        if (options.log != options_.log) set_log_(options_.log).IgnoreError();
        return opened;
    }
    if (options.time_control != options_.time_control) clock_.reset(options.time_control);
    engine_.configure(options.engine);
    game_.set_swap_meaning(options.swap_meaning);
    options_ = options;
    return absl::OkStatus();
}

void Session::set_time_control(const TimeControl& control) {
    options_.time_control = control;
    clock_.reset(control);
}

void Session::new_game(Geometry geometry) { load_game(Game(geometry), Record(geometry)); }

void Session::load_game(Game game, Record source, const std::string& path) {
    engine_.prepare(game.geometry());
    game_ = std::move(game);
    game_.set_swap_meaning(options_.swap_meaning);
    source_ = std::move(source);
    source_path_ = path;
    clock_.reset(options_.time_control);
}

void Session::forget_source() {
    source_ = Record(game_.geometry());
    source_path_.clear();
}

}  // namespace ziggurat::gtp
