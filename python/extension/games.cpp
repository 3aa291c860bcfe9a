// Games, records and the checker: all that needs no engine.

#include "engine/api/review/stage.h"
#include "engine/records/links.h"
#include "engine/records/replay.h"
#include "engine/records/sgf_writer.h"
#include "engine/strategy/checker/checker.h"
#include "engine/strategy/strategy_file.h"
#include "python/extension/bindings.h"
#include "queries/game_fields.h"
#include "render/answers.h"
#include "render/diagrams.h"
#include "render/review_json.h"

namespace ziggurat::python {
namespace {

Game game_of_fields(const std::string& text) {
    const queries::Json json = queries::Json::parse(text);
    queries::Fields fields(json);
    return value_or_raise(replay(value_or_raise(queries::read_game(fields))));
}

void play_in_turn(Game& game, const std::string& word) {
    const Move move = value_or_raise(parse_move(game.geometry(), word));
    if (game.winner()) throw py::value_error("the game is over");
    if (move.is_swap() && game.to_move() == Color::Black) throw py::value_error("only White may swap");
    raise_unless_ok(game.play(game.to_move(), move));
}

// Names and comments are bytes, since a record need not name its character set. A bad game gives its message.
py::list read_games(const std::string& bytes, const std::optional<std::string>& size, bool katahex) {
    ReadOptions options{.katahex = katahex};
    if (size) options.size = value_or_raise(parse_geometry(*size));
    py::list games;
    const RecordSink add = [&](const absl::StatusOr<Record>& read) {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        if (!read.ok()) {
            games.append(py::bytes(std::string(read.status().message())));
            return true;
        }
        const Record& record = *read;
        games.append(
            py::make_tuple(value_or_raise(replay(record)), py::bytes(player_name(record, Color::Black)),
                           py::bytes(player_name(record, Color::White)),
                           py::bytes(std::string(record.root().get("RE"))), py::bytes(to_sgf(record))));
        return true;
    };
    read_records(bytes, add, options);
    return games;
}

py::tuple check_strategy(const std::string& bytes) {
    absl::StatusOr<Strategy> strategy;
    absl::StatusOr<std::optional<std::string>> verdict;
    std::stop_source stop;
    {
        Unlocked unlocked;
        const Heartbeat heartbeat(kSignalInterval, [&] {
            if (!stop.stop_requested() && unlocked.interrupted()) stop.request_stop();
        });
        const Budget budget({.stop = stop.get_token()});
        strategy = parse_strategy_within(bytes, budget);
        verdict = strategy.ok() ? find_flaw(*strategy, budget) : strategy.status();
    }
    if (stop.stop_requested()) throw py::error_already_set();
    const std::optional<std::string> flaw = value_or_raise(std::move(verdict));
    const Goal& goal = strategy->goal;
    Game game = literal_game(goal.position.geometry());
    game.set_up(goal.position, goal.mover);
    return py::make_tuple(flaw, game, name(goal.winner), name(game.geometry(), goal.from),
                          name(game.geometry(), goal.to));
}

}  // namespace

void bind_games(py::module_& module) {
    py::class_<Game>(module, "Game")
        .def(py::init(&game_of_fields))
        .def("copy", [](const Game& game) { return game; })
        .def("fields", [](const Game& game) { return one_line(queries::game_fields(game)); })
        .def("size",
             [](const Game& game) { return std::pair(game.geometry().columns(), game.geometry().rows()); })
        .def("play", &play_in_turn)
        .def("undo",
             [](Game& game) {
                 if (!game.resigned())
                     return !game.history().empty() && game.history().back().move && game.undo();
                 game.withdraw_resignation();
                 return true;
             })
        .def("to_move", [](const Game& game) { return name(game.to_move()); })
        .def("winner",
             [](const Game& game) {
                 return game.winner() ? std::optional(name(*game.winner())) : std::nullopt;
             })
        .def("resigned", [](const Game& game) { return game.resigned().has_value(); })
        .def("number",
             [](const Game& game, const std::string& cell) {
                 return index(value_or_raise(parse_cell(game.geometry(), cell)));
             })
        .def("may_swap", [](const Game& game) { return game.may_swap(game.to_move()); })
        .def("cells", [](const Game& game) { return stone_letters(game.position()); })
        .def("diagram", [](const Game& game) { return diagram(game.position()); })
        .def("svg", [](const Game& game) { return board_svg(game.position()); })
        .def("sgf", [](const Game& game) { return to_sgf(record_of(game)); })
        .def("link", [](const Game& game) { return value_or_raise(to_hexworld(record_of(game))); });
    module.def("read_games", &read_games);
    module.def("check_strategy", &check_strategy);
}

}  // namespace ziggurat::python
