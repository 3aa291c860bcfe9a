// The engine's part in training: batches to fit, and self-play with a network in Python.

#include <absl/cleanup/cleanup.h>

#include <atomic>
#include <future>

#include "engine/api/training/batches.h"
#include "engine/api/training/real_games.h"
#include "engine/api/training/sample_file.h"
#include "engine/api/training/self_play.h"
#include "engine/base/thread_pool.h"
#include "engine/base/try.h"
#include "engine/network/input_planes.h"
#include "engine/patterns/shapes.h"
#include "python/extension/bindings.h"
#include "python/extension/network_batcher.h"

namespace ziggurat::python {
namespace {

template <class Values>
py::bytearray raw(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0])};
}

py::dict frames_by_number(const std::string& file) {
    py::dict frames;
    for (const std::string_view frame : value_or_raise(split_frames(file)))
        frames[py::int_(value_or_raise(parse_frame(frame)).number)] = py::bytes(frame.data(), frame.size());
    return frames;
}

void add_samples(TrainingWindow& window, const std::string& file) {
    raise_unless_ok([&]() -> absl::Status {
        const Unlocked unlocked;
        ASSIGN_OR_RETURN(const std::vector<std::string_view> frames, split_frames(file));
        for (const std::string_view frame : frames) RETURN_IF_ERROR(window.add(frame));
        return absl::OkStatus();
    }());
}

void add_held_out(TrainingWindow& window, const std::string& records) {
    const RealGames real = value_or_raise(read_real_games(records));
    for (const TrainingGame& game : real.held_out) raise_unless_ok(window.add(to_frame(game)));
}

void add_openings(TrainingWindow& window, const std::string& records, int least_rating) {
    const RealGames real = value_or_raise(read_real_games(records));
    for (const TrainingGame& game : real.starts)
        raise_unless_ok(window.add(to_frame(to_imitate(game, least_rating))));
}

py::list real_games(const std::string& records, bool held_out) {
    const RealGames real = value_or_raise(read_real_games(records));
    py::list games;
    for (const TrainingGame& game : held_out ? real.held_out : real.starts) {
        py::list moves;
        for (const Cell cell : game.moves) moves.append(index(cell));
        games.append(py::make_tuple(game.side, moves, game.winner == Color::Black, game.ratings.values));
    }
    return games;
}

// For each way in which one fits: the side of its edge, and its cells with the end first.
std::vector<std::pair<int, std::vector<int>>> laid_edge_templates(int size, bool black) {
    const Geometry board(size);
    std::vector<std::pair<int, std::vector<int>>> laid;
    for (const Placed& each : place_all(board, edge_templates(), black ? Color::Black : Color::White)) {
        std::vector<int> cells{index(each.end)};
        for (const Cell cell : each.cells.without(each.end)) cells.push_back(index(cell));
        laid.emplace_back(each.side, std::move(cells));
    }
    return laid;
}

py::tuple draw(TrainingWindow& window, int size) {
    if (window.positions() == 0) throw py::value_error("there is no position to draw");
    TrainingBatch batch;
    {
        const Unlocked unlocked;
        batch = window.draw(size);
    }
    return py::make_tuple(batch.side, raw(batch.policy), raw(batch.values), raw(batch.inputs),
                          raw(batch.chains));
}

// Python runs on the caller's thread alone, so whatever it raises, KeyboardInterrupt included, ends the
// games.
void play_batched(const std::vector<std::uint32_t>& numbers, int games_at_once, const std::string& sizes,
                  std::uint64_t nodes, std::uint64_t seed, const std::optional<std::string>& starts,
                  double starts_share, const std::string& earlier_games, const py::function& evaluate,
                  const py::function& keep) {
    NetworkBatcher batcher;
    const RealGames real = starts ? value_or_raise(read_real_games(*starts)) : RealGames{};
    const SelfPlaySettings settings{.sides = value_or_raise(parse_sides(sizes)),
                                    .nodes = nodes,
                                    .seed = seed,
                                    .remote_network = std::ref(batcher),
                                    .starts = real.starts,
                                    .starts_share = starts_share,
                                    .blind_spots = value_or_raise(find_blind_spots(earlier_games))};
    const std::stop_source stop;
    const auto end_games = [&] {
        stop.request_stop();
        batcher.close();
    };
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::vector<std::string> finished;
    const auto play = [&](int) {
        for (std::size_t i = 0; !stop.stop_requested() && (i = next++) < numbers.size();) {
            const std::optional<TrainingGame> game =
                play_training_game(settings, numbers[i], stop.get_token());
            const std::lock_guard lock(mutex);
            if (game) finished.push_back(to_frame(*game));
        }
    };
    std::future<void> players = std::async(std::launch::async, [&] {
        const absl::Cleanup at_end = end_games;
        ThreadPool(games_at_once).run(play);
    });

    const absl::Cleanup at_error = end_games;
    for (bool more = true; more;) {
        NetworkBatcher::Batch batch;
        std::vector<std::string> frames;
        {
            const Unlocked unlocked;
            batch = batcher.take();
            const std::lock_guard lock(mutex);
            frames.swap(finished);
        }
        for (const std::string& frame : frames) keep(py::bytes(frame));
        more = !batch.inputs.empty();
        if (!more) continue;
        const py::buffer_info logits = py::buffer(evaluate(batch.cells, raw(batch.inputs))).request();
        batcher.answer({static_cast<const float*>(logits.ptr), static_cast<std::size_t>(logits.size)});
    }
    players.get();
}

// Among each player's planes.
std::map<std::string, std::vector<int>> plane_groups() {
    using enum InputPlanes::Plane;
    return {{"circuit", {kVoltage, kVoltage + 1, kCurrent, kResistance, kResistance + 1}},
            {"distances", {kDistance, kDistance + 1, kOnBestWay, kBestWay}},
            {"links", {kLinked, kLinked + 1, kCarrier}},
            {"stones", {kStone}}};
}

}  // namespace

void bind_training(py::module_& module) {
    module.attr("INPUTS") = Network::kInputs;
    module.attr("INPUT_UNIT") = Network::kInputUnit;
    module.attr("ACTIVATION_UNIT") = Network::kActivationUnit;
    module.attr("SUM_UNIT") = Network::kSumUnit;
    module.attr("PLANE_GROUPS") = plane_groups();
    module.attr("SAMPLES_HEADER") = py::bytes(sample_file_header());
    py::class_<TrainingWindow>(module, "Window")
        .def(py::init<std::uint64_t>())
        .def("add_samples", &add_samples)
        .def("add_held_out", &add_held_out)
        .def("add_openings", &add_openings)
        .def("games", &TrainingWindow::games)
        .def("positions", &TrainingWindow::positions)
        .def("draw", &draw);
    module.def("frames_by_number", &frames_by_number);
    module.def("real_games", &real_games);
    module.def("edge_templates", &laid_edge_templates);
    module.def("play_batched", &play_batched);
}

}  // namespace ziggurat::python
