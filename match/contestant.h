#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/board/position.h"
#include "match/gtp_client.h"
#include "match/settings.h"

namespace ziggurat::match {

// An engine as the referee sees it, whatever its dialect. It starts a process when it needs one. Errors
// are those of fault.h.
class Contestant {
  public:
    Contestant(const EngineSpec& spec, const Settings& settings, const Patience& patience,
               std::stop_token stop);

    // Shows that the engine starts and accepts the match's rules and sizes.
    absl::StatusOr<Identity> audition();

    // With the same seed, an engine limited by nodes plays the same game whatever it played before.
    absl::Status new_game(Geometry geometry, std::uint64_t seed);

    absl::Status tell_stone(const Geometry& geometry, Color color, Cell cell);

    // benzene refuses a pass, and needs none: each command names its colour.
    absl::Status tell_pass(Color color);

    // Engines disagree on what a swap does, so none is ever told of one. Both get the board afresh.
    absl::Status tell_swapped_position(const Position& position);

    absl::Status tell_time(Color color, Seconds left);

    // The reply to genmove. `left` is zero if there is no clock.
    absl::StatusOr<std::string> ask_move(Color color, Seconds left);

    const EngineSpec& spec() const { return spec_; }
    double peak_memory_mb() const { return client_ ? client_->process().peak_memory_mb() : 0; }

    // The next game gets a new process.
    void dismiss() { client_.reset(); }

  private:
    // Ways to say one thing, the best first, and how many of them the engine has refused.
    absl::Status say_any(const std::vector<std::string>& forms, std::size_t& refused);
    absl::Status say(const std::string& command);
    bool knows(const std::string& command) const;
    bool can_forget() const;

    absl::Status start(std::uint64_t seed);
    absl::Status set_up(Geometry geometry, std::uint64_t seed);
    absl::Status set_size(Geometry geometry);
    absl::Status allow_swap(bool allowed);
    absl::Status set_benzene_clock();
    absl::Status set_clock();

    const EngineSpec& spec_;
    const Settings& settings_;
    Seconds start_patience_;
    Seconds reply_patience_;
    std::stop_token stop_;
    std::optional<GtpClient> client_;
    std::vector<std::string> commands_;
    std::size_t refused_time_forms_ = 0;
};

}  // namespace ziggurat::match
