#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/board/game.h"

// The swap rule on a square board. The engine's own estimates of first moves are too flat to decide it, so it
// follows what players have established, which docs/playing.md credits. A proof overrides that.
namespace ziggurat {

// What the swap rule means for the move to be chosen.
enum class SwapRule : std::uint8_t {
    Off,
    OpponentMaySwap,  // The first move of a game, which should be a fair one.
    WeMaySwap,        // White faces one black stone on a square board.
};

// In a game that is played by the rule.
SwapRule swap_rule_for(const Game& game, Color mover);

// Whether White should take Black's first move. `winner` is that of the position after it, if proved.
bool worth_swapping(const Geometry& geometry, Cell opening, std::optional<Color> winner = std::nullopt);

// First moves on the border between those worth swapping and the rest, the fairest first.
std::vector<Cell> fair_openings(const Geometry& geometry);

// Whether the table's entry has been published, rather than being too close to call or carried over from the
// boards on either side.
bool is_established(const Geometry& geometry, Cell opening);

}  // namespace ziggurat
