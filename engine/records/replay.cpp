#include "engine/records/replay.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"

namespace ziggurat {
namespace {

Position set_up(const Position& position, const Setup& setup) {
    ByColor<CellSet> stones;
    for (const Color color : kColors) {
        stones[color] = (position.stones(color) - setup.cells()) | setup.stones[color];
    }
    return Position(position.geometry(), stones);
}

Node node_for(const Game::Step& step, const Position& before) {
    if (step.move) return {.turn = Turn{step.color, *step.move}};
    Node node{.setup = {.cleared = before.occupied() - step.position.occupied()}, .to_move = step.color};
    for (const Color color : kColors) {
        node.setup.stones[color] = step.position.stones(color) - before.stones(color);
    }
    return node;
}

// Plays the node on `retraced` if that keeps it on the course that `game` took.
bool retrace(const Game& game, const Node& node, Game& retraced) {
    const auto same = [](const Game::Step& a, const Game::Step& b) {
        return a.move == b.move && a.color == b.color && a.position == b.position;
    };
    const std::size_t done = retraced.history().size();
    bool fits = play_node(retraced, node).ok() && retraced.history().size() <= game.history().size() &&
                std::equal(retraced.history().begin() + done, retraced.history().end(),
                           game.history().begin() + done, same);
    if (node.turn && node.turn->move == Move::resign()) {
        const bool ended = retraced.history().size() == game.history().size();
        const bool stands = ended && game.resigned() == retraced.resigned();
        const bool played_past = !node.children.empty() && (!ended || game.resigned());
        fits = fits && (stands || played_past);
    }
    while (!fits && retraced.history().size() > done) retraced.undo();
    return fits;
}

}  // namespace

absl::Status play_node(Game& game, const Node& node) {
    if (node.setup.cells().any()) {
        const Position position = set_up(game.position(), node.setup);
        if (position != game.position())
            game.set_up(position, node.to_move.value_or(position.mover_by_count()));
    }
    if (node.turn) RETURN_IF_ERROR(game.play(node.turn->color, node.turn->move));
    if (node.to_move && node.to_move != game.to_move()) game.set_up(game.position(), *node.to_move);
    return absl::OkStatus();
}

absl::StatusOr<Game> replay(const Record& record, int moves) {
    Game game = literal_game(record.geometry());
    int played = 0;
    for (const NodeId id : record.main_line()) {
        const Node& node = record[id];
        if (played == moves && (id != Record::kRoot || node.turn)) break;
        if (node.turn) ++played;
        if (const absl::Status status = play_node(game, node); !status.ok()) {
            return in_context(absl::StrCat("move ", played), status);
        }
    }
    return game;
}

Record record_of(const Game& game) { return record_of(game, Record(game.geometry())); }

Record record_of(const Game& game, Record source) {
    assert(source.geometry() == game.geometry());
    const std::vector<NodeId> old_line = source.main_line();
    Game retraced = literal_game(game.geometry());
    if (!retrace(game, source.root(), retraced)) {
        source.root() = {.properties = std::move(source.root().properties)};  // No line of it is left.
    }

    NodeId last = Record::kRoot;
    Turn latest{Color::Black, Move::pass()};
    const auto follow = [&](std::vector<NodeId>::iterator child) {
        std::rotate(source[last].children.begin(), child, child + 1);
        last = source[last].children.front();
    };
    const auto append = [&](Node node) {
        source.add(last, std::move(node));
        follow(source[last].children.end() - 1);
    };

    for (bool found = true; found;) {
        latest = source[last].turn.value_or(latest);
        std::vector<NodeId>& children = source[last].children;
        const auto child = std::find_if(children.begin(), children.end(),
                                        [&](NodeId id) { return retrace(game, source[id], retraced); });
        found = child != children.end();
        if (found) follow(child);
    }

    Position before = retraced.position();
    for (const Game::Step& step : game.history().subspan(retraced.history().size())) {
        append(node_for(step, before));
        before = step.position;
        latest.move = Move::pass();
    }
    if (game.resigned() && (latest.move != Move::resign() || game.resigned() != latest.color)) {
        append({.turn = Turn{*game.resigned(), Move::resign()}});
    }
    source[last].children.clear();

    // The result was that of another line, and stays with it as a comment.
    if (const std::string result(source.root().get("RE")); last != old_line.back() && !result.empty()) {
        source.root().erase("RE");
        source[old_line.back()].add_comment("Result: " + result);
    }
    return source;
}

bool keeps_all_of(const Record& source, const Record& saved) {
    // record_of() loses nodes only by cutting them off the tree.
    std::vector<NodeId> reached{Record::kRoot};
    for (std::size_t i = 0; i < reached.size(); ++i)
        std::ranges::copy(saved[reached[i]].children, std::back_inserter(reached));
    const Node& root = saved.root();
    return reached.size() == saved.size() && root.setup == source.root().setup &&
           root.turn == source.root().turn && root.to_move == source.root().to_move;
}

}  // namespace ziggurat
