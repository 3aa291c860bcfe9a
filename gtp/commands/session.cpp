#include "gtp/commands/session.h"

#include <spdlog/spdlog.h>

#include <utility>

#include "engine/base/try.h"
#include "storage/database.h"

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
    if (options.database != book_path_) {
        absl::StatusOr<SolverStores> stores =
            open_book(options.database, options.move_caps.time,
                      [](const std::string& news) { spdlog::warn("{}", news); });
        if (!stores.ok()) {
            if (options.log != options_.log) set_log_(options_.log).IgnoreError();
            return stores.status();
        }
        engine_.use_stores(*std::move(stores));
        book_path_ = options.database;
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
    engine_.prepare(game.geometry()).IgnoreError();  // A book gives none.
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
