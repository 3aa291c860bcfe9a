#include "engine/api/review/stage.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/records/replay.h"

namespace ziggurat {
namespace {

bool has_turn(const Record& record, bool (*test)(Move)) {
    return std::ranges::any_of(record.main_line(),
                               [&](NodeId id) { return record[id].turn && test(record[id].turn->move); });
}

bool trades_colors(const Record& record) {
    return has_turn(record, [](Move move) { return move == Move::swap_sides(); });
}

std::string first_holder(const Record& record, Color color) {
    return std::string(record.root().get(color == Color::Black ? "PB" : "PW"));
}

// By a closing resignation, or else by RE, whose letter names a player as PB and PW do.
std::optional<Ending> ending_of(const Record& record) {
    using enum Ending::Manner;
    std::optional<Turn> last;
    for (const NodeId id : record.main_line()) last = record[id].turn ? record[id].turn : last;
    if (last && last->move == Move::resign())
        return Ending{last->color, last->forfeit ? Forfeit : Resignation};

    const std::string result = lower(record.root().get("RE"));
    if (!result.starts_with("b+") && !result.starts_with("w+")) return std::nullopt;
    const char how = result[2];
    return Ending{(result[0] == 'b') == trades_colors(record) ? Color::Black : Color::White,
                  how == 'r'   ? Resignation
                  : how == 't' ? Time
                  : how == 'f' ? Forfeit
                               : Unstated};
}

void mark_swap_rule(std::vector<Stage>& stages, bool allow_swap) {
    const auto swap = std::ranges::find_if(
        stages, [](const Stage& stage) { return stage.turn && stage.turn->move.is_swap(); });
    if (swap != stages.end()) (swap - 1)->swap = SwapRule::WeMaySwap;
    if (swap == stages.end() && !(allow_swap && stages[0].position.geometry().square())) return;
    for (auto stage = stages.begin(); stage != swap && stage->position.occupied().size() <= 1; ++stage) {
        // Black may swap only in a game where that happens.
        const bool first_player =
            swap == stages.end() ? stage->mover == Color::Black : stage->mover != swap->turn->color;
        if (first_player && stage->position.occupied().empty()) stage->swap = SwapRule::OpponentMaySwap;
        if (!first_player && stage->position.stones(opponent(stage->mover)).any())
            stage->swap = SwapRule::WeMaySwap;
    }
}

void name_players(std::vector<Stage>& stages, const Record& record) {
    bool traded = false;
    for (Stage& stage : stages) {
        if (stage.turn)
            stage.player = first_holder(record, traded ? opponent(stage.turn->color) : stage.turn->color);
        traded = traded || stage.follows_swap_of_sides();
    }
}

}  // namespace

Cell Stage::opening_as_blacks() const {
    const Cell stone = position.occupied().front();
    return mover == Color::White ? stone : position.geometry().transposed(stone);
}

std::optional<Move> Stage::best_move() const {
    if (swap_is_best) return position.geometry().square() ? Move::swap_pieces() : Move::swap_sides();
    return best_line.empty() ? std::nullopt : std::optional(Move::stone(best_line.front()));
}

absl::StatusOr<std::vector<Stage>> stages_of(const Record& record, bool allow_swap) {
    if (record.main_line().size() > kMostStages)
        return absl::OutOfRangeError(absl::StrCat("a game to review has at most ", kMostStages, " nodes"));
    Game game = literal_game(record.geometry());
    std::vector<Stage> stages{{Record::kRoot, game.position(), game.to_move()}};
    int moves = 0;
    for (const NodeId id : record.main_line()) {
        const Node& node = record[id];
        RETURN_IF_ERROR(play_node(game, {.setup = node.setup}));
        if (game.position() != stages.back().position) {
            if (moves == 0) stages.clear();
            stages.push_back({.node = id, .position = game.position(), .number = moves});
        }
        if (node.turn && node.turn->move != Move::resign()) {
            stages.back().mover = node.turn->color;
            RETURN_IF_ERROR(play_node(game, {.turn = node.turn}));
            stages.push_back({.node = id, .position = game.position(), .turn = node.turn, .number = ++moves});
        }
        RETURN_IF_ERROR(play_node(game, {.to_move = node.to_move}));
        stages.back().mover = game.to_move();
    }
    mark_swap_rule(stages, allow_swap);
    if (trades_colors(record)) name_players(stages, record);
    if (!game.position().winner()) stages.back().ending = ending_of(record);
    return stages;
}

std::string player_name(const Record& record, Color color) {
    return first_holder(record, trades_colors(record) ? opponent(color) : color);
}

}  // namespace ziggurat
