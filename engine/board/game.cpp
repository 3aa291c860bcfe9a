#include "engine/board/game.h"

#include <algorithm>

#include "engine/board/notation.h"

namespace ziggurat {

Color Game::to_move() const {
    if (history_.empty()) return Color::Black;
    const Step& last = history_.back();
    return !last.move || last.move == Move::swap_sides() ? last.color : opponent(last.color);
}

const Position& Game::position_for(Color mover) const {
    return reveals_swap_sides(mover) ? position_after(history_.size() - 1) : position();
}

std::optional<Color> Game::winner() const {
    if (const std::optional<Color> connected = position().winner()) return connected;
    if (resigned_) return opponent(*resigned_);
    return std::nullopt;
}

absl::Status Game::play(Color mover, Move move) {
    if (move.is_swap()) return swap(mover, move);
    if (move == Move::resign()) {
        resigned_ = mover;
        return absl::OkStatus();
    }

    const Position before = position_for(mover);
    const bool is_stone = move.kind() == Move::Kind::Stone;
    if (is_stone && before.color_at(move.cell())) {
        return absl::FailedPreconditionError(name(geometry(), move) + " is occupied");
    }
    if (reveals_swap_sides(mover)) history_.back() = {Move::swap_sides(), mover, before};
    record({move, mover, is_stone ? before.with(mover, move.cell()) : before});
    return absl::OkStatus();
}

void Game::set_up(const Position& position, Color to_move) {
    assert(position.geometry() == geometry());
    record({std::nullopt, to_move, position});
}

bool Game::undo() {
    if (history_.empty()) return false;
    history_.pop_back();
    resigned_.reset();
    return true;
}

bool Game::answers_first_stone(Color mover) const {
    const auto is_swap = [](const Step& step) { return step.move && step.move->is_swap(); };
    return position().stones(opponent(mover)).size() == 1 && position().stones(mover).empty() &&
           std::none_of(history_.begin(), history_.end(), is_swap);
}

bool Game::reveals_swap_sides(Color mover) const {
    return swap_in_doubt_ && !history_.empty() && history_.back().color == mover &&
           history_.back().move == Move::swap_pieces();
}

absl::Status Game::swap(Color mover, Move move) {
    if (!answers_first_stone(mover)) {
        return absl::FailedPreconditionError(
            "only the second player may swap, once, in answer to the first stone");
    }
    if (move == Move::swap_sides() || swap_meaning_ == SwapMeaning::Sides) {
        record({Move::swap_sides(), mover, position()});
        return absl::OkStatus();
    }
    if (!geometry().square()) return absl::FailedPreconditionError("swap-pieces needs a square board");

    const Cell reflection = geometry().transposed(position().occupied().front());
    record({move, mover, empty_board_.with(mover, reflection)});
    swap_in_doubt_ = swap_meaning_ == SwapMeaning::Auto;
    return absl::OkStatus();
}

void Game::record(const Step& step) {
    history_.push_back(step);
    resigned_.reset();
}

}  // namespace ziggurat
