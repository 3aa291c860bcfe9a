#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/board/move.h"
#include "engine/board/position.h"

namespace ziggurat {

// What the word swap-pieces stands for. benzene and old versions of HexGui write it for swap-sides.
enum class SwapMeaning : std::uint8_t {
    Auto,  // Pieces, unless the next move is White's, which shows that sides were meant.
    Pieces,
    Sides,
};

// A board and how it came about. Clients rebuild positions stone by stone in any order, so a game takes
// either colour at any time, and stones after a win. A referee checks to_move() and winner() itself.
class Game {
  public:
    // What one undo takes back.
    struct Step {
        std::optional<Move> move;  // Nothing for a set-up. A swap is recorded as what it turned out to be.
        Color color;               // Who moved; after a set-up, who is to move.
        Position position;         // Afterwards.
    };

    explicit Game(Geometry geometry, SwapMeaning swap_meaning = SwapMeaning::Auto)
        : empty_board_(geometry), swap_meaning_(swap_meaning) {}

    const Geometry& geometry() const { return empty_board_.geometry(); }
    const Position& position() const { return position_after(history_.size()); }
    std::span<const Step> history() const { return history_; }
    Color to_move() const;

    // The position in which `mover` would play. It differs from position() only if that move would show
    // that the swap just played was one of sides.
    const Position& position_for(Color mover) const;

    // Whether `mover` is White, faces one black stone on a square board, and has not swapped yet.
    bool may_swap(Color mover) const {
        return mover == Color::White && geometry().square() && answers_first_stone(mover);
    }

    // A resignation is not a step. It stands until the game next changes.
    std::optional<Color> resigned() const { return resigned_; }
    void withdraw_resignation() { resigned_.reset(); }
    // By a complete chain, or else by resignation.
    std::optional<Color> winner() const;

    // Applies to swaps played from now on.
    void set_swap_meaning(SwapMeaning meaning) { swap_meaning_ = meaning; }

    // An illegal move changes nothing. Where White has opened, as a record may have it, Black may swap.
    absl::Status play(Color mover, Move move);

    // Replaces the stones, as a game record's set-up does. The geometry must be the game's.
    void set_up(const Position& position, Color to_move);

    // False if there is no step to take back.
    bool undo();

  private:
    const Position& position_after(std::size_t steps) const {
        return steps == 0 ? empty_board_ : history_[steps - 1].position;
    }
    bool answers_first_stone(Color mover) const;
    bool reveals_swap_sides(Color mover) const;
    absl::Status swap(Color mover, Move move);
    void record(const Step& step);

    Position empty_board_;
    SwapMeaning swap_meaning_;
    std::vector<Step> history_;
    bool swap_in_doubt_ = false;  // Whether the latest swap was played under SwapMeaning::Auto.
    std::optional<Color> resigned_;
};

}  // namespace ziggurat
