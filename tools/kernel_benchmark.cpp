#include <benchmark/benchmark.h>

#include "engine/api/engine.h"
#include "engine/kernel/kernel.h"
#include "tests/support/positions.h"

namespace ziggurat {
namespace {

// An early middle game for each size, with Black to move, and a likely move.
struct Setting {
    explicit Setting(const benchmark::State& state)
        : board(static_cast<int>(state.range(0))),
          kernel(make_kernel({.geometry = board, .rules = {.fill_in = false}, .memory_bytes = 512 << 20})),
          inspector(kernel->searcher(0).inspector()),
          position(after_moves(board, moves())),
          move(board.cell(board.columns() / 2 + 1, board.rows() / 2 + 1)) {
        inspector.reset(position);
    }

    const char* moves() const {
        switch (board.columns()) {
            case 7:
                return "a4 d4 c5 d3";
            case 11:
                return "g10 h5 j4 i6 g5 f7 e7 e8";
            case 13:
                return "g12 j5 i4 h6 l4 k3 m2 k6 m5 l7 d9 e5";
            default:
                return "a15 j10 e15 o5 k8 h12 e5 o15 m12 n10 f9 g7 j14 l15 p8 d12";
        }
    }

    void connect() const {
        for (const Color color : kColors) benchmark::DoNotOptimize(inspector.connect(color, {}));
    }

    Geometry board;
    std::unique_ptr<Kernel> kernel;
    Inspector& inspector;
    Position position;
    Cell move;
};

void hsearch_from_scratch(benchmark::State& state) {
    const Setting setting(state);
    while (state.KeepRunning()) {
        setting.inspector.reset(setting.position);
        setting.connect();
    }
}

void hsearch_update(benchmark::State& state) {
    constexpr int kUpdatesPerRoot = 16;  // Few enough that the root's connections stay in the arena.
    const Setting setting(state);
    while (state.KeepRunningBatch(kUpdatesPerRoot)) {
        state.PauseTiming();
        setting.inspector.reset(setting.position);
        setting.connect();
        state.ResumeTiming();
        for (int i = 0; i < kUpdatesPerRoot; ++i) {
            setting.inspector.play(kColors[i % 2], setting.move);
            setting.connect();
            setting.inspector.undo();
        }
    }
}

void circuit(benchmark::State& state) {
    const Setting setting(state);
    setting.connect();
    while (state.KeepRunning()) benchmark::DoNotOptimize(setting.inspector.evaluate(Tier::Connections, {}));
}

void network(benchmark::State& state) {
    const Setting setting(state);
    Searcher& searcher = setting.kernel->searcher(0);
    while (state.KeepRunning()) benchmark::DoNotOptimize(searcher.predict(setting.position, Color::Black));
}

// The network as the engine's API offers it.
void glance(benchmark::State& state) {
    const Setting setting(state);
    Engine engine({});
    while (state.KeepRunning()) benchmark::DoNotOptimize(engine.glance(setting.position, Color::Black));
}

void at_each_size(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(7)->Arg(11)->Arg(13)->Arg(19)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(hsearch_from_scratch)->Apply(at_each_size);
BENCHMARK(hsearch_update)->Apply(at_each_size);
BENCHMARK(circuit)->Apply(at_each_size);
BENCHMARK(network)->Apply(at_each_size);
BENCHMARK(glance)->Apply(at_each_size);

}  // namespace
}  // namespace ziggurat
