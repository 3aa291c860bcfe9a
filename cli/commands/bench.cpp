// `ziggurat bench`: the same work on every run, so that a change can show its speed, and that it changed
// nothing else.

#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

#include <cstdlib>
#include <iostream>

#include "cli/subcommands.h"
#include "engine/api/engine.h"
#include "engine/base/budget.h"
#include "engine/base/try.h"
#include "engine/board/game.h"
#include "engine/board/notation.h"
#include "options/options.h"

namespace ziggurat::cli {
namespace {

enum class Task : std::uint8_t { Search, AlphaBeta, Solve };

struct Problem {
    Task task;
    int size;
    std::uint64_t nodes;
    const char* moves;
};

// Between them the sizes use every width of cell set.
constexpr Problem kProblems[] = {
    {Task::AlphaBeta, 9, 600, "a5 e5 d6 c5"},
    {Task::Search, 11, 500, "f1 b10 d9 d8 e8 e7 g6 f7"},
    {Task::Search, 13, 400, "g12 j5 i4 h6 l4 k3 m2 k6 m5 l7"},
    {Task::Search, 15, 200, "c2 h8 e11 k5"},
    {Task::Search, 19, 100, "a15 j10 e15 o5 k8 h12"},
    {Task::Solve, 7, 3000, "b5"},
    {Task::Solve, 8, 1500, "d5 e3"},
    {Task::Solve, 9, 1000, "b2 d5 e5 f3 e4 d8 b8 c7 b7 c4 d4"},
    {Task::Solve, 11, 600, "j10 j2 f4 d7 f6 f5 h4 h3 g4 g2 h2 g3 e3 g5 h5 f1 d2 d3 e2 g8 g7 g6"},
    {Task::Solve, 13, 300,
     "g12 j5 i4 h6 l4 k3 m2 k6 m5 l7 k7 l6 j6 k5 i6 i5 g6 g7 f7 f8 e8 e9 d9 c11 d10 d11"},
};

struct Outcome {
    std::string answer;
    std::uint64_t nodes;
};

absl::StatusOr<Outcome> attempt(const Problem& problem, const std::shared_ptr<const Network>& network) {
    Game game{Geometry(problem.size)};
    for (const auto word : absl::StrSplit(problem.moves, ' ')) {
        ASSIGN_OR_RETURN(const Move move, parse_move(game.geometry(), std::string(word)));
        RETURN_IF_ERROR(game.play(game.to_move(), move));
    }

    const SearchKind search = problem.task == Task::AlphaBeta ? SearchKind::AlphaBeta : SearchKind::BestFirst;
    Engine engine({.threads = 1, .memory_mb = 64, .seed = 1, .search = search, .network = network});
    if (problem.task == Task::Solve) {
        ASSIGN_OR_RETURN(const Solution solution,
                         engine.solve(game.position(), game.to_move(), {.nodes = problem.nodes}));
        return Outcome{std::string(solution.winner ? name(*solution.winner) : "unknown"), solution.nodes};
    }
    const Decision decision =
        engine.choose_move(game.position(), game.to_move(), SwapRule::Off, {.nodes = problem.nodes});
    return Outcome{name(game.geometry(), decision.cell.value()), decision.nodes};
}

// FNV-1a. The library's hashes may differ from one run or system to the next.
std::uint32_t signature(const std::string& text) {
    std::uint32_t hash = 2166136261U;
    for (const unsigned char byte : text) hash = (hash ^ byte) * 16777619U;
    return hash;
}

}  // namespace

std::vector<Flag> bench_flags() {
    return {{"network", "FILE", "Use these weights in place of the built-in ones."}};
}

absl::StatusOr<int> bench(const CommandLine& command_line) {
    Options options;
    RETURN_IF_ERROR(
        set_option(options, OptionGroup::Program, "network", command_line.last("network").value_or("")));
    std::string results;
    std::uint64_t nodes = 0;
    Seconds total{};
    for (const Problem& problem : kProblems) {
        const Seconds started = steady_time();
        ASSIGN_OR_RETURN(const Outcome outcome, attempt(problem, options.engine.network));
        const Seconds time = steady_time() - started;

        const std::string result =
            absl::StrFormat("%-6s %2dx%-2d  %-7s %6d", problem.task == Task::Solve ? "solve" : "search",
                            problem.size, problem.size, outcome.answer, outcome.nodes);
        std::cout << absl::StrFormat("%s in %.3f s\n", result, time.count()) << std::flush;
        results += result;
        nodes += outcome.nodes;
        total += time;
    }
    std::cout << absl::StrFormat("\nnodes: %d\nnodes per second: %.0f\nsignature: %08x\n", nodes,
                                 static_cast<double>(nodes) / total.count(), signature(results));
    return EXIT_SUCCESS;
}

}  // namespace ziggurat::cli
