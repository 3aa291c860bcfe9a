// `ziggurat solve`.

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "cli/node_meter.h"
#include "cli/signals.h"
#include "cli/solve_options.h"
#include "cli/solve_report.h"
#include "cli/solver_flags.h"
#include "cli/subcommands.h"
#include "engine/board/notation.h"
#include "engine/clock/game_clock.h"
#include "engine/pictures/diagrams.h"
#include "engine/player/main_line.h"
#include "engine/solving/all_moves.h"
#include "engine/solving/split.h"
#include "engine/strategist/maker.h"
#include "engine/strategy/measures.h"
#include "engine/strategy/strategy_file.h"
#include "engine/text/text.h"
#include "engine/text/try.h"
#include "engine/text/write_file.h"

namespace ziggurat::cli {
namespace {

constexpr int kLargestEmptyBoardSearched = 8;  // Unless a limit is given.

// Each task prints its answer, and returns whether that is complete.
class SolveRun {
  public:
    SolveRun(const SolvePlan& plan, Solver& solver, NodeMeter& meter)
        : plan_(plan), solver_(solver), meter_(meter) {}

    absl::StatusOr<bool> answer(const BatchLine& question) {
        solver_.start_afresh();
        // Reading a database counts against no limit.
        RETURN_IF_ERROR(solver_.kernel_for(question.given.position.geometry()).status());
        if (plan_.link) return answer_link(*plan_.link, question.given.mover);
        if (plan_.split) return write_split(question.given, *plan_.split);
        return answer_position(question);
    }

  private:
    absl::StatusOr<bool> answer_position(const BatchLine& question) {
        const auto& [position, mover] = question.given;
        const Seconds started = steady_time();
        SolveReport report{.question = question};
        Budget budget(plan_.limits);
        RETURN_IF_ERROR(search(report, budget));
        report.time = steady_time() - started;

        if (!report.solution.move && mover_wins_by_stealing(position)) {
            report.solution.winner = mover;
            report.solution.proof = position.empty_cells();
            report.by_stealing = true;
        }
        const bool one_row = plan_.batch && !plan_.json && !plan_.all_moves;
        if (!one_row) {
            ASSIGN_OR_RETURN(Kernel* const kernel, solver_.kernel_for(position.geometry()));
            report.main_line = find_main_line(kernel->worker(0), position, mover, report.solution,
                                              {.time = kMainLineTime, .stop = plan_.limits.stop});
        }
        if (plan_.svg_path) {
            RETURN_IF_ERROR(in_context(*plan_.svg_path,
                                       write_file(*plan_.svg_path, move_map_svg(position, *report.moves))));
        }
        if (plan_.strategy_path && report.solution.winner && !report.by_stealing) {
            ASSIGN_OR_RETURN(report.strategy, write_strategy({position, mover, *report.solution.winner},
                                                             question.number, budget));
        } else if (plan_.strategy_path) {
            report.strategy.emplace();
        }
        const bool first = question.number == plan_.positions.front().number;
        RETURN_IF_ERROR(meter_.finish(plan_.json ? as_json(report)
                                      : one_row  ? (first ? batch_heading(report) : "") + as_batch_row(report)
                                                 : (first ? "" : "\n") + as_text(report)));
        return report.solution.winner && !(report.moves && report.moves->unknown.any()) &&
               (!report.strategy || report.strategy->file);
    }

    absl::Status search(SolveReport& report, Budget& budget) {
        const auto& [position, mover] = report.question.given;
        if (plan_.all_moves) {
            ASSIGN_OR_RETURN(const MoveMap map,
                             solve_all_moves(solver_, position, mover, budget, plan_.limited()));
            report.solution = map.solution;
            report.moves = map.moves;
            return absl::OkStatus();
        }
        if (mover_wins_by_stealing(position) && position.geometry().rows() > kLargestEmptyBoardSearched &&
            !plan_.limited()) {
            budget = Budget({.nodes = 0});
        }
        ASSIGN_OR_RETURN(report.solution, solver_.solve(position, mover, budget));
        return absl::OkStatus();
    }

    absl::StatusOr<bool> answer_link(const LinkGame& game, Color mover) {
        const Seconds started = steady_time();
        Budget budget(plan_.limits);
        ASSIGN_OR_RETURN(const LinkAnswer found, solve_link(solver_, game, budget));
        LinkReport report{game, mover, found, budget.nodes(), steady_time() - started};
        const bool linked = found.holds[game.linker].value_or(false);
        if (plan_.strategy_path && linked) {
            const Color starter = *found.holds[opponent(game.linker)] ? mover : game.linker;
            ASSIGN_OR_RETURN(
                report.strategy,
                write_strategy({game.position, starter, game.linker, game.from, game.to}, 0, budget));
        } else if (plan_.strategy_path) {
            report.strategy.emplace();
        }
        RETURN_IF_ERROR(meter_.finish(plan_.json ? as_json(report) : as_text(report)));
        return found.holds[mover].has_value() && (!linked || !report.strategy || report.strategy->file);
    }

    absl::StatusOr<WrittenStrategy> write_strategy(const Goal& goal, int line, Budget& budget) {
        const Seconds started = steady_time();
        const absl::StatusOr<Strategy> strategy = make_strategy(solver_, goal, budget);
        if (absl::IsDeadlineExceeded(strategy.status()))
            return WrittenStrategy{.time = steady_time() - started};
        RETURN_IF_ERROR(strategy.status());
        std::filesystem::path path = *plan_.strategy_path;
        if (plan_.batch) path /= absl::StrCat(line, ".strategy");
        RETURN_IF_ERROR(in_context(path, save_strategy(*strategy, path)));
        return WrittenStrategy{path, stored_moves(*strategy), strategy->parts.size(),
                               steady_time() - started};
    }

    absl::StatusOr<bool> write_split(const GivenPosition& root, std::size_t count) {
        Budget budget(plan_.limited() ? plan_.limits : Limits{.nodes = 0});
        ASSIGN_OR_RETURN(const Solution solution, solver_.solve(root.position, root.mover, budget));
        std::vector<OpenPosition> positions;
        if (!solution.winner) {
            ASSIGN_OR_RETURN(positions,
                             split(solver_, {root.position, root.mover}, count, plan_.limits.stop));
        }
        std::string text = (positions.empty() ? "# Solved, with nothing left open: " : "# Open below ") +
                           as_flags(root.position, root.mover) + "\n";
        for (const OpenPosition& open : positions) text += as_flags(open.position, open.mover) + "\n";
        RETURN_IF_ERROR(meter_.finish(text));
        return !plan_.limits.stop.stop_requested();
    }

    const SolvePlan& plan_;
    Solver& solver_;
    NodeMeter& meter_;
};

absl::Status prepare_outputs(const SolvePlan& plan) {
    if (plan.svg_path) RETURN_IF_ERROR(in_context(*plan.svg_path, check_writable(*plan.svg_path)));
    if (!plan.strategy_path) return absl::OkStatus();
    return in_context(*plan.strategy_path, (plan.batch ? make_folder : check_writable)(*plan.strategy_path));
}

absl::StatusOr<int> answer_all(const SolvePlan& plan, Solver& solver, NodeMeter& meter) {
    SolveRun run(plan, solver, meter);
    int code = EXIT_SUCCESS;
    for (const BatchLine& question : plan.positions) {
        ASSIGN_OR_RETURN(const bool complete, run.answer(question));
        if (plan.limits.stop.stop_requested()) return signal_exit_code();
        if (!complete) code = kUnknownExitCode;
    }
    return code;
}

}  // namespace

absl::StatusOr<int> solve(const CommandLine& command_line) {
    ASSIGN_OR_RETURN(SolvePlan plan, plan_solve(command_line));
    RETURN_IF_ERROR(prepare_outputs(plan));
    // A closed pipe and a file at its size limit then show as failed writes.
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
    NodeMeter meter(plan.positions.size());
    ASSIGN_OR_RETURN(Solver solver,
                     Solver::open(plan.solver, [&](std::uint64_t nodes) { meter.add(nodes); }));

    const std::stop_source stop;
    const std::jthread watcher = stop_on_signal(stop);
    plan.limits.stop = stop.get_token();
    absl::StatusOr<int> code = answer_all(plan, solver, meter);
    if (const absl::Status saved = solver.save(); code.ok() && !saved.ok()) return saved;
    return code;
}

}  // namespace ziggurat::cli
