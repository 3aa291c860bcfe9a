#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <stop_token>

#include "engine/board/game.h"
#include "match/contestant.h"
#include "match/played_game.h"

namespace ziggurat {
class Engine;
}

namespace ziggurat::match {

// Runs games one after another, keeping the board and the clocks itself.
class Referee {
  public:
    Referee(const Settings& settings, std::stop_token stop);
    ~Referee();

    // An engine's fault is a result. An error means that the game was not finished and does not count.
    absl::StatusOr<PlayedGame> play(int number, const Opening& opening, const ByColor<Contestant*>& players);

  private:
    absl::Status play_out();
    absl::Status take_turn();
    absl::StatusOr<Move> interpret(const std::string& reply) const;
    void record(Move move, Seconds time);
    absl::Status announce(Color listener);
    bool swap_is_open() const;
    std::optional<Color> proved_winner();
    bool both_passed() const;
    Color player_ahead();

    const Settings& settings_;
    std::stop_token stop_;
    std::unique_ptr<Engine> solver_;

    ByColor<Contestant*> players_;
    Game game_{Geometry(1)};
    PlayedGame played_;
    ByColor<Seconds> clocks_;
    Color addressed_{};  // Who is to blame if something goes wrong now.
};

}  // namespace ziggurat::match
