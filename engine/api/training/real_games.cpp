#include "engine/api/training/real_games.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/records/plain_line.h"
#include "engine/records/reader.h"

namespace ziggurat {
namespace {

// The second part says whether the record has a result.
std::pair<TrainingGame, bool> as_training_game(const Record& record) {
    const Geometry& board = record.geometry();
    TrainingGame game{.side = board.rows()};
    if (!board.square()) return {game, false};
    bool swapped = false;
    bool mirrored = false;
    for (const Turn& turn : plain_line(record).value_or(std::vector<Turn>())) {
        swapped = swapped || turn.move.is_swap();
        mirrored = mirrored || turn.move == Move::swap_pieces();
        if (turn.move.is_swap()) continue;
        if (turn.move.kind() != Move::Kind::Stone) break;
        game.moves.push_back(mirrored ? board.transposed(turn.move.cell()) : turn.move.cell());
    }
    const std::string_view result = record.root().get("RE");
    game.winner = result.starts_with("B+") != swapped ? Color::Black : Color::White;
    for (const Color color : kColors) {
        const auto rating = parse_integer(record.root().get((color == Color::Black) != swapped ? "BR" : "WR"),
                                          INT_MIN, INT_MAX);
        if (rating.ok()) game.ratings[color] = *rating;
    }
    for (std::size_t i = 0; i < game.moves.size(); ++i) {
        const float won = mover_after(i) == game.winner ? 1 : 0;
        game.samples.push_back({.value = won, .move_value = won, .policy = {{game.moves[i], 1}}});
    }
    return {game, result.starts_with("B+") || result.starts_with("W+")};
}

}  // namespace

absl::StatusOr<RealGames> read_real_games(std::string bytes) {
    constexpr int kHeldOutEvery = 10;
    RealGames games;
    absl::Status status;
    int number = 0;
    read_records(std::move(bytes), [&](const absl::StatusOr<Record>& record) {
        status = record.status();
        if (!record.ok()) return false;
        auto [game, has_result] = as_training_game(*record);
        const bool held_out = ++number % kHeldOutEvery == 0;
        if (game.moves.size() >= 2 && (!held_out || has_result))
            (held_out ? games.held_out : games.starts).push_back(std::move(game));
        return true;
    });
    RETURN_IF_ERROR(status);
    if (games.starts.empty())
        return absl::InvalidArgumentError("it has no game of two moves or more on a square board");
    return games;
}

TrainingGame to_imitate(TrainingGame game, int least_rating) {
    constexpr std::size_t kOpeningMoves = 36;  // Later a search knows better.
    game.samples.resize(std::min(game.samples.size(), kOpeningMoves));
    // The first move is weak on purpose, for the swap rule.
    for (std::size_t i = 0; i < game.samples.size(); ++i)
        game.samples[i].weight = i > 0 && game.ratings[mover_after(i)] >= least_rating ? 1 : 0;
    return game;
}

}  // namespace ziggurat
