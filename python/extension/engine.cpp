#include <unistd.h>

#include <mutex>

#include "engine/base/try.h"
#include "engine/network/network_file.h"
#include "engine/strategy/strategy_file.h"
#include "python/extension/bindings.h"
#include "queries/query.h"
#include "render/review_json.h"

namespace ziggurat::python {
namespace {

// A C-contiguous array that the Python side has made and checked.
template <class T>
class Array {
  public:
    explicit Array(const py::buffer& buffer) : info_(buffer.request(!std::is_const_v<T>)) {}

    py::ssize_t length(int axis) const { return info_.shape[axis]; }
    T* row(py::ssize_t number) const {
        return static_cast<T*>(info_.ptr) + number * (info_.size / length(0));
    }

  private:
    py::buffer_info info_;
};

// Black is 1 and White -1.
class PositionBatch {
  public:
    PositionBatch(const py::buffer& boards, const py::buffer& movers) : boards_(boards), movers_(movers) {}

    py::ssize_t size() const { return boards_.length(0); }
    Color mover(py::ssize_t number) const { return color_of(*movers_.row(number)); }

    Position position(py::ssize_t number) const {
        const Geometry geometry(static_cast<int>(boards_.length(2)), static_cast<int>(boards_.length(1)));
        const std::int8_t* const stones = boards_.row(number);
        ByColor<CellSet> cells;
        for (const Cell cell : geometry.cells()) {
            if (stones[index(cell)] != 0) cells[color_of(stones[index(cell)])].insert(cell);
        }
        return {geometry, cells};
    }

  private:
    static Color color_of(std::int8_t sign) { return sign > 0 ? Color::Black : Color::White; }

    Array<const std::int8_t> boards_;
    Array<const std::int8_t> movers_;
};

EngineSettings settings_of(int threads, std::size_t memory_mb, std::uint64_t seed,
                           const std::optional<std::string>& weights) {
    EngineSettings settings{.threads = threads, .memory_mb = memory_mb, .seed = seed};
    if (weights) settings.network = std::make_shared<const Network>(value_or_raise(parse_network(*weights)));
    return settings;
}

class SharedEngine {
  public:
    SharedEngine(int threads, std::size_t memory_mb, std::uint64_t seed,
                 const std::optional<std::string>& weights)
        : engine_(settings_of(threads, memory_mb, seed, weights)) {}

    // The reply to a line of the JSON API that has one task, or its error.
    std::string query(const std::string& line) {
        const queries::Query query = queries::parse_query(line, {});
        if (query.tasks.empty()) return one_line(query.replies.at(0));
        std::string reply;
        think([&](const std::stop_token& stop) {
            queries::run_task(query, query.tasks[0], engine_, stop,
                              [&](const queries::Json& json) { reply = one_line(json); });
        });
        return reply;
    }

    void evaluate(const py::buffer& boards, const py::buffer& movers, const py::buffer& chances_out,
                  const py::buffer& policies_out) {
        const PositionBatch batch(boards, movers);
        const Array<float> chances(chances_out);
        const Array<float> policies(policies_out);
        for_each_position(batch, [&](py::ssize_t number, const std::stop_token&) {
            const Prediction glance = engine_.glance(batch.position(number), batch.mover(number));
            *chances.row(number) = static_cast<float>(glance.win_chance);
            float* const policy = policies.row(number);
            for (const auto& [cell, chance] : glance.policy) policy[index(cell)] = static_cast<float>(chance);
        });
    }

    void label(const py::buffer& boards, const py::buffer& movers, std::optional<std::uint64_t> nodes,
               const py::buffer& results_out, const py::buffer& moves_out) {
        const PositionBatch batch(boards, movers);
        const Array<std::int8_t> results(results_out);
        const Array<std::int8_t> moves(moves_out);
        for_each_position(batch, [&](py::ssize_t number, const std::stop_token& stop) {
            const Position position = batch.position(number);
            const Color mover = batch.mover(number);
            MoveMap map{{.winner = position.winner()}, {.unknown = position.empty_cells()}};
            if (!position.winner())
                map = *engine_.solve_all_moves(position, mover, {.nodes = nodes, .stop = stop});
            if (map.solution.winner) *results.row(number) = map.solution.winner == mover ? 1 : -1;
            for (const Cell cell : position.empty_cells() - map.moves.unknown)
                moves.row(number)[index(cell)] = map.moves.winning.contains(cell) ? 1 : -1;
        });
    }

    std::string strategy(const Game& game, std::optional<double> seconds) {
        const Position position = game.position();
        const Color mover = game.to_move();
        absl::StatusOr<std::string> text;
        think([&](const std::stop_token& stop) {
            Budget budget({.time = seconds ? std::optional(Seconds(*seconds)) : std::nullopt, .stop = stop});
            text = make_strategy(position, mover, budget);
        });
        return value_or_raise(std::move(text));
    }

    void clear() {
        think([&](const std::stop_token&) { engine_.clear(); });
    }

    // Ends the calls that are under way or waiting. The interpreter's lock guards the source.
    void stop() { std::exchange(stopper_, {}).request_stop(); }

    // In a forked child, which has none of the engine's threads, and may find its mutex held.
    bool inherited() const { return getpid() != process_; }

  private:
    // Runs the work without the interpreter's lock, one call at a time. What a signal's handler raises, such
    // as KeyboardInterrupt, stops the work and is raised here.
    void think(const std::function<void(const std::stop_token&)>& work) {
        std::stop_source stop;
        const std::stop_callback on_stop(stopper_.get_token(), [&] { stop.request_stop(); });
        bool raised = false;
        {
            Unlocked unlocked;
            const auto check_signals = [&] {
                raised = raised || unlocked.interrupted();
                if (raised) stop.request_stop();
            };
            std::unique_lock lock(mutex_, std::defer_lock);
            while (!raised && !lock.try_lock_for(kSignalInterval)) check_signals();
            const Heartbeat heartbeat(kSignalInterval, check_signals);
            if (lock.owns_lock()) work(stop.get_token());
        }
        if (raised) throw py::error_already_set();
    }

    // A batch that is stopped raises TimeoutError.
    void for_each_position(const PositionBatch& batch,
                           const std::function<void(py::ssize_t, const std::stop_token&)>& use) {
        bool stopped = false;
        think([&](const std::stop_token& stop) {
            for (py::ssize_t number = 0; number < batch.size() && !stop.stop_requested(); ++number) {
                use(number, stop);
                Heartbeat::poll(steady_time());
            }
            stopped = stop.stop_requested();
        });
        if (stopped) raise_unless_ok(absl::CancelledError("the engine was stopped"));
    }

    absl::StatusOr<std::string> make_strategy(const Position& position, Color mover, Budget& budget) {
        ASSIGN_OR_RETURN(const Solution solution, engine_.solve(position, mover, budget.share()));
        if (!solution.winner) return absl::DeadlineExceededError("no winner was proved in time");
        ASSIGN_OR_RETURN(const Strategy strategy,
                         engine_.make_strategy({position, mover, *solution.winner}, budget.share()));
        return to_file_text(strategy);
    }

    std::timed_mutex mutex_;
    std::stop_source stopper_;
    pid_t process_ = getpid();
    Engine engine_;
};

// Destroying an inherited engine would wait for threads that do not exist.
struct DeleteIfOwn {
    void operator()(SharedEngine* engine) const {
        if (!engine->inherited()) delete engine;
    }
};

}  // namespace

void bind_engine(py::module_& module) {
    py::class_<SharedEngine, std::unique_ptr<SharedEngine, DeleteIfOwn>>(module, "Engine")
        .def(py::init<int, std::size_t, std::uint64_t, const std::optional<std::string>&>())
        .def("query", &SharedEngine::query)
        .def("evaluate", &SharedEngine::evaluate)
        .def("label", &SharedEngine::label)
        .def("strategy", &SharedEngine::strategy)
        .def("stop", &SharedEngine::stop)
        .def("inherited", &SharedEngine::inherited)
        .def("clear", &SharedEngine::clear);
}

}  // namespace ziggurat::python
