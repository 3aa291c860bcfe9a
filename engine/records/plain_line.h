#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/board/game.h"
#include "engine/records/record.h"

// A plain line starts on an empty board, and its players take turns. Links and move lists hold no more.
namespace ziggurat {

class PlainLineBuilder {
  public:
    explicit PlainLineBuilder(Geometry geometry);

    // Only a resignation may name its player. An error gives the number of the move.
    absl::Status play(std::string_view word, std::optional<Color> player = std::nullopt);

    Node& last() { return record_[moves_]; }
    Record finish() && { return std::move(record_); }

  private:
    Record record_;
    Game game_;
    std::size_t moves_ = 0;
};

// Whose turn follows a move that is not a resignation.
constexpr Color player_after(const Turn& turn) {
    return turn.move == Move::swap_sides() ? turn.color : opponent(turn.color);
}

// The main line, or the reason that it is not plain. A resignation may come out of turn.
absl::StatusOr<std::vector<Turn>> plain_line(const Record& record);

}  // namespace ziggurat
