// `ziggurat solve`.

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <functional>

#include "cli/lock_wait.h"
#include "cli/node_meter.h"
#include "cli/output_files.h"
#include "cli/signals.h"
#include "cli/solve_options.h"
#include "cli/solve_report.h"
#include "cli/solver_flags.h"
#include "cli/subcommands.h"
#include "engine/board/notation.h"
#include "engine/clock/game_clock.h"
#include "engine/pictures/diagrams.h"
#include "engine/player/all_moves.h"
#include "engine/player/main_line.h"
#include "engine/solving/split.h"
#include "engine/strategist/maker.h"
#include "engine/strategy/measures.h"
#include "engine/text/text.h"
#include "engine/text/try.h"
#include "engine/text/write_file.h"

namespace ziggurat::cli {
namespace {

constexpr int kLargestEmptyBoardSearched = 8;  // Unless a limit is given.

std::string strategy_path_for(const SolvePlan& plan, int line) {
    const std::filesystem::path path = *plan.strategy_path;
    return plan.batch ? path / absl::StrCat(line, ".strategy") : path;
}

// How long to wait for a locked database: not past --time or a signal, but for a moment in which to save.
class LockPatience {
  public:
    explicit LockPatience(const Limits& limits) : limits_(limits) {}

    void start_position() { started_ = steady_time(); }

    bool operator()(const std::string& path, Seconds waited) const {
        constexpr Seconds kLeastWait{1};
        if (waited < kLeastWait) return true;
        const bool late =
            limits_.time && steady_time() > started_ + *limits_.time && waited > *limits_.time / 10;
        return !late && !limits_.stop.stop_requested() && wait_ten_minutes(path, waited);
    }

  private:
    const Limits& limits_;
    Seconds started_ = steady_time();
};

// Each task prints its answer, and returns whether that is complete.
class SolveRun {
  public:
    SolveRun(const SolvePlan& plan, Solver& solver, NodeMeter& meter, const OutputFiles& outputs)
        : plan_(plan), solver_(solver), meter_(meter), outputs_(outputs) {}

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
        if (plan_.svg_path)
            RETURN_IF_ERROR(outputs_.write_markup(*plan_.svg_path, move_map_svg(position, *report.moves)));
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
            const PositionSolver solve = std::bind_front(&Solver::solve, &solver_);
            ASSIGN_OR_RETURN(const MoveMap map,
                             solve_all_moves(solve, position, mover, budget, plan_.limited()));
            solver_.keep(position, mover, map.solution);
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
        const std::string path = strategy_path_for(plan_, line);
        RETURN_IF_ERROR(outputs_.write_strategy(path, *strategy));
        return WrittenStrategy{path, stored_moves(*strategy), strategy->parts.size(),
                               steady_time() - started};
    }

    absl::StatusOr<bool> write_split(const GivenPosition& root, std::size_t count) {
        const Budget whole({.time = plan_.limits.time, .stop = plan_.limits.stop});
        Limits search = whole.share(0.5);
        search.nodes = plan_.limited() ? plan_.limits.nodes : 0;
        Budget budget(search);
        ASSIGN_OR_RETURN(const Solution solution, solver_.solve(root.position, root.mover, budget));
        std::vector<OpenPosition> positions;
        if (!solution.winner) {
            ASSIGN_OR_RETURN(positions, split(solver_, {root.position, root.mover}, count, whole));
        }
        if (!positions.empty() && positions.size() < count && whole.interrupted())
            meter_.remark(
                absl::StrCat("ziggurat: stopped with ", positions.size(), " of ", count, " positions found"));
        std::string text = (positions.empty() ? "# Solved, with nothing left open: " : "# Open below ") +
                           as_flags(root.position, root.mover) + "\n";
        for (const OpenPosition& open : positions) text += as_flags(open.position, open.mover) + "\n";
        RETURN_IF_ERROR(meter_.finish(text));
        return !plan_.limits.stop.stop_requested();
    }

    const SolvePlan& plan_;
    Solver& solver_;
    NodeMeter& meter_;
    const OutputFiles& outputs_;
};

absl::Status claim_outputs(const SolvePlan& plan, OutputFiles& outputs) {
    if (plan.solver.database) RETURN_IF_ERROR(outputs.claim_database(*plan.solver.database));
    RETURN_IF_ERROR(outputs.claim_sealed(plan.svg_path));
    if (!plan.strategy_path) return absl::OkStatus();
    if (plan.batch) RETURN_IF_ERROR(in_context(*plan.strategy_path, make_folder(*plan.strategy_path)));
    for (const BatchLine& question : plan.positions)
        RETURN_IF_ERROR(outputs.claim_strategy(strategy_path_for(plan, question.number)));
    return absl::OkStatus();
}

absl::StatusOr<int> answer_all(SolvePlan& plan, const OutputFiles& outputs) {
    NodeMeter meter(plan.positions.size());
    LockPatience patience(plan.limits);
    plan.solver.waiter = announced(std::cref(patience), [&](const std::string& text) { meter.remark(text); });
    ASSIGN_OR_RETURN(Solver solver,
                     Solver::open(plan.solver, [&](std::uint64_t nodes) { meter.add(nodes); }));

    SolveRun run(plan, solver, meter, outputs);
    absl::StatusOr<int> code = EXIT_SUCCESS;
    for (const BatchLine& question : plan.positions) {
        patience.start_position();
        const absl::StatusOr<bool> complete = run.answer(question);
        if (!complete.ok()) code = complete.status();
        if (!complete.ok() || plan.limits.stop.stop_requested()) break;
        if (!*complete) code = kUnknownExitCode;
    }
    const absl::Status saved = solver.save();
    if (code.ok()) RETURN_IF_ERROR(in_context("the latest work is not saved", saved));
    return code;
}

}  // namespace

absl::StatusOr<int> solve(const CommandLine& command_line) {
    ASSIGN_OR_RETURN(SolvePlan plan, plan_solve(command_line));
    OutputFiles outputs(command_line, "solve");
    RETURN_IF_ERROR(claim_outputs(plan, outputs));
    // A closed pipe and a file at its size limit then show as failed writes.
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);

    const std::stop_source stop;
    const std::jthread watcher = stop_on_signal(stop);
    plan.limits.stop = stop.get_token();
    const absl::StatusOr<int> code = answer_all(plan, outputs);
    if (!stop.stop_requested() || (!code.ok() && !absl::IsAborted(code.status()))) return code;
    if (!code.ok()) report(std::string(code.status().message()));
    return signal_exit_code();
}

}  // namespace ziggurat::cli
