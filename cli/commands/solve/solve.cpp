// `ziggurat solve`.

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <functional>

#include "cli/commands/solve/solve_options.h"
#include "cli/commands/solve/solve_report.h"
#include "cli/common/engine_flags.h"
#include "cli/common/node_meter.h"
#include "cli/common/output_files.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/base/budget.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/strategy/measures.h"
#include "render/diagrams.h"
#include "storage/database.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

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
    SolveRun(const SolvePlan& plan, Engine& engine, NodeMeter& meter, const OutputFiles& outputs)
        : plan_(plan), engine_(engine), meter_(meter), outputs_(outputs) {}

    absl::StatusOr<bool> answer(const BatchLine& question) {
        // Each position's search is independent of the last, unless there are databases to remember.
        if (!plan_.database && plan_.sources.empty()) engine_.clear();
        // Reading a database counts against no limit.
        RETURN_IF_ERROR(engine_.prepare(question.given.position.geometry()));
        if (plan_.link) return answer_link(*plan_.link, question.given.mover);
        if (plan_.split) return write_split(question.given, *plan_.split);
        return answer_position(question);
    }

  private:
    SolverWatcher watcher(const Position& position) {
        return [this, board = position.geometry()](const SolverProgress& progress) {
            if (progress.outlook) meter_.note(as_note(board, progress));
        };
    }

    absl::StatusOr<bool> answer_position(const BatchLine& question) {
        const auto& [position, mover, swap] = question.given;
        const bool one_row = plan_.batch && !plan_.json && !plan_.all_moves && !plan_.status;
        Budget budget(plan_.limits);
        SolveReport report{.question = question};
        ASSIGN_OR_RETURN(const Solution stored, plan_.status ? engine_.recall(position, mover) : Solution{});
        ASSIGN_OR_RETURN(
            report.proof,
            solve_under(plan_.allow_swap ? swap : SwapRule::Off, engine_, {position, mover},
                        {plan_.all_moves, !one_row && !plan_.status, budget.share()}, watcher(position)));
        if (plan_.status && !report.proof.solution.winner && stored.work == 0) {
            meter_.remark("ziggurat: no work on this position is stored");
        } else if (!report.proof.solution.winner && !one_row) {
            ASSIGN_OR_RETURN(report.progress, engine_.progress(position, mover));
        }
        const Solution& solution = report.proof.solution;
        const std::optional<WinningMoves>& moves = report.proof.moves;
        if (plan_.svg_path)
            RETURN_IF_ERROR(outputs_.write_markup(*plan_.svg_path, move_map_svg(position, *moves)));
        if (plan_.strategy_path && solution.winner && !solution.by_stealing) {
            ASSIGN_OR_RETURN(report.strategy,
                             write_strategy({position, mover, *solution.winner}, question.number, budget));
        } else if (plan_.strategy_path) {
            report.strategy.emplace();
        }
        const bool first = question.number == plan_.positions.front().number;
        RETURN_IF_ERROR(meter_.finish(plan_.json ? as_json(report)
                                      : one_row  ? (first ? batch_heading(report) : "") + as_batch_row(report)
                                                 : (first ? "" : "\n") + as_text(report)));
        const bool move_unknown = solution.by_stealing && position.occupied().any();
        return solution.winner && !move_unknown && !(moves && moves->unknown.any()) &&
               (!report.strategy || report.strategy->file);
    }

    absl::StatusOr<bool> answer_link(const LinkGame& game, Color mover) {
        const Seconds started = steady_time();
        Budget budget(plan_.limits);
        ASSIGN_OR_RETURN(const LinkAnswer found, engine_.solve_link(game, budget.share()));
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
        const absl::StatusOr<Strategy> strategy = engine_.make_strategy(goal, budget.share());
        if (absl::IsDeadlineExceeded(strategy.status()))
            return WrittenStrategy{.time = steady_time() - started};
        RETURN_IF_ERROR(strategy.status());
        const std::string path = strategy_path_for(plan_, line);
        RETURN_IF_ERROR(outputs_.write_strategy(path, *strategy));
        return WrittenStrategy{path, stored_moves(*strategy), strategy->parts.size(),
                               steady_time() - started};
    }

    absl::StatusOr<bool> write_split(const GivenPosition& root, std::size_t count) {
        Budget whole({.time = plan_.limits.time, .stop = plan_.limits.stop});
        Limits search = whole.share(0.5);
        search.nodes = plan_.limited() ? plan_.limits.nodes : 0;
        ASSIGN_OR_RETURN(const Solution solution,
                         engine_.solve(root.position, root.mover, search, watcher(root.position)));
        std::vector<OpenPosition> positions;
        if (!solution.winner || solution.by_stealing) {
            ASSIGN_OR_RETURN(positions, engine_.split({root.position, root.mover}, count, whole.share()));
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
    Engine& engine_;
    NodeMeter& meter_;
    const OutputFiles& outputs_;
};

absl::Status claim_outputs(const SolvePlan& plan, OutputFiles& outputs) {
    if (plan.database) RETURN_IF_ERROR(outputs.claim_database(*plan.database));
    RETURN_IF_ERROR(outputs.claim_sealed(plan.svg_path));
    if (!plan.strategy_path) return absl::OkStatus();
    if (plan.batch) RETURN_IF_ERROR(in_context(*plan.strategy_path, make_folder(*plan.strategy_path)));
    for (const BatchLine& question : plan.positions)
        RETURN_IF_ERROR(outputs.claim_strategy(strategy_path_for(plan, question.number)));
    return absl::OkStatus();
}

absl::StatusOr<int> answer_all(const SolvePlan& plan, const OutputFiles& outputs) {
    NodeMeter meter(plan.positions.size());
    LockPatience patience(plan.limits);
    const LockWaiter waiter =
        announced(std::cref(patience), [&](const std::string& news) { meter.remark("ziggurat: " + news); });
    ASSIGN_OR_RETURN(SolverStores stores, open_stores(plan.sources, plan.database, waiter));
    stores.least_work = plan.least_work;
    Engine engine(plan.engine);
    engine.use_stores(std::move(stores));
    engine.set_observer([&](std::uint64_t nodes) { meter.add(nodes); });

    SolveRun run(plan, engine, meter, outputs);
    absl::StatusOr<int> code = EXIT_SUCCESS;
    for (const BatchLine& question : plan.positions) {
        patience.start_position();
        const absl::StatusOr<bool> complete = run.answer(question);
        if (!complete.ok()) code = complete.status();
        if (!complete.ok() || plan.limits.stop.stop_requested()) break;
        if (!*complete) code = kUnknownExitCode;
    }
    const absl::Status saved = engine.save();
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
