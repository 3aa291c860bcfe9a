#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/board/swap_rule.h"
#include "engine/records/record.h"

namespace ziggurat {

// How a game was lost with no chain complete.
struct Ending {
    enum class Manner : std::uint8_t { Resignation, Time, Forfeit, Unstated };
    Color loser{};
    Manner manner{};
};

// A position of a game's main line, and what a review has made of it.
struct Stage {
    NodeId node{};
    Position position;
    Color mover{};
    std::optional<Turn> turn{};  // That led here. Nothing at the start and after a set-up.
    int number = 0;              // Of the last move.
    std::string player{};        // Who made it. Given only where a swap of sides hides that.
    SwapRule swap = SwapRule::Off;
    std::optional<Ending> ending{};  // In the last stage.

    double chance = 0.5;  // The mover's.
    std::optional<Color> winner{};
    bool swap_is_best = false;  // There is then no line.
    std::vector<Cell> best_line{};
    std::optional<double> played_chance{};  // Of the next move, from the search that gave `chance`.

    double chance_for(Color color) const { return color == mover ? chance : 1 - chance; }
    std::optional<Move> best_move() const;
    // The only stone of a square board, mirrored if it is White's.
    Cell opening_as_blacks() const;
    // Of the last stage: who won the game, as it was played.
    std::optional<Color> game_winner() const { return ending ? opponent(ending->loser) : position.winner(); }
    bool follows_swap_of_sides() const { return turn && turn->move == Move::swap_sides(); }
};

inline constexpr std::size_t kMostStages = 2000;

// Each with its position alone. A game that has a swap was played by the swap rule, whatever `allow_swap`.
absl::StatusOr<std::vector<Stage>> stages_of(const Record& record, bool allow_swap = false);

// The name of whoever has the colour at the end. PB and PW are those who began with it.
std::string player_name(const Record& record, Color color);

}  // namespace ziggurat
