#include "engine/records/plain_line.h"

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/limits.h"
#include "engine/records/replay.h"
#include "engine/records/words.h"

namespace ziggurat {
namespace {

absl::Status not_plain(const std::string& reason) {
    return absl::FailedPreconditionError(reason + ", which only SGF can express");
}

}  // namespace

PlainLineBuilder::PlainLineBuilder(Geometry geometry) : record_(geometry), game_(literal_game(geometry)) {}

absl::Status PlainLineBuilder::play(std::string_view word, std::optional<Color> player) {
    if (moves_ == kMaxRecordDepth) {
        return absl::OutOfRangeError(absl::StrCat("too many moves: the limit is ", kMaxRecordDepth));
    }
    const absl::StatusOr<Turn> turn = parse_turn(game_.geometry(), player.value_or(game_.to_move()), word);
    const absl::Status status = turn.ok() ? game_.play(turn->color, turn->move) : turn.status();
    if (!status.ok()) return in_context(absl::StrCat("move ", moves_ + 1), status);
    record_.add(moves_++, {.turn = *turn});
    return absl::OkStatus();
}

absl::StatusOr<std::vector<Turn>> plain_line(const Record& record) {
    Game game = literal_game(record.geometry());
    std::vector<Turn> turns;
    Color due = Color::Black;
    for (const NodeId id : record.main_line()) {
        const Node& node = record[id];
        if (node.setup.cells().any()) {
            const Position before = game.position();
            RETURN_IF_ERROR(play_node(game, {.setup = node.setup}));
            if (game.position() != before) return not_plain("it has set-up stones");
        }
        RETURN_IF_ERROR(play_node(game, node));
        if (!node.turn) continue;
        turns.push_back(*node.turn);
        if (node.turn->move == Move::resign()) continue;
        if (node.turn->color != due) return not_plain(absl::StrCat("move ", turns.size(), " is out of turn"));
        due = player_after(*node.turn);
    }
    if (game.to_move() != due) return not_plain("it gives the turn to " + std::string(name(game.to_move())));
    return turns;
}

}  // namespace ziggurat
