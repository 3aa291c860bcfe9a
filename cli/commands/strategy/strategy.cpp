// `ziggurat strategy` and `ziggurat verify`.

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "cli/commands/strategy/strategy_input.h"
#include "cli/commands/strategy/strategy_report.h"
#include "cli/common/engine_flags.h"
#include "cli/common/node_meter.h"
#include "cli/common/output_files.h"
#include "cli/common/position_input.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/strategy/analysis/trivial_cells.h"
#include "render/strategy_page.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

std::string refutation_path(const std::string& folder, const Geometry& board, Cell opening) {
    return std::filesystem::path(folder) / (name(board, opening) + ".strategy");
}

// Which openings lose is not known yet, so all are claimed but the one that is known to win.
absl::Status claim_refutations(OutputFiles& outputs, const std::string& folder, const Strategy& strategy) {
    if (!wins_from_one_stone(strategy)) return absl::OkStatus();
    RETURN_IF_ERROR(in_context(folder, make_folder(folder)));
    const Position& position = strategy.goal.position;
    for (const Cell opening : position.empty_cells()) {
        if (opening != strategy.root.cell)
            RETURN_IF_ERROR(outputs.claim_strategy(refutation_path(folder, position.geometry(), opening)));
    }
    return absl::OkStatus();
}

class StrategyRun {
  public:
    StrategyRun(const CommandLine& command_line, Strategy strategy, Engine& engine, Limits limits,
                NodeMeter& meter, const OutputFiles& outputs)
        : command_line_(command_line),
          outputs_(outputs),
          strategy_(std::move(strategy)),
          engine_(engine),
          limits_(std::move(limits)),
          meter_(meter) {}

    absl::Status run() {
        RETURN_IF_ERROR(meter_.finish(summary_text(strategy_, command_line_.has("cell-sets"))));
        if (command_line_.has("trivial")) RETURN_IF_ERROR(show_trivial_cells());
        if (command_line_.has("patterns")) RETURN_IF_ERROR(show_patterns());
        if (const std::optional<std::string> path = command_line_.last("write-strategy")) {
            RETURN_IF_ERROR(outputs_.write_strategy(*path, strategy_));
        }
        const std::optional<std::string> page = command_line_.last("html");
        return page ? outputs_.write_markup(*page, strategy_page(strategy_)) : absl::OkStatus();
    }

  private:
    absl::Status show_trivial_cells() {
        const int before = support_of(strategy_).size();
        ASSIGN_OR_RETURN(strategy_, engine_.shrink_support(strategy_, limits_));
        const CellSet trivial = trivial_cells(strategy_);
        std::string text =
            absl::StrCat("\nshrunk support: ", support_of(strategy_).size(), " cells, from ", before,
                         "\ntrivial cells: ", trivial.any() ? name(board(), trivial) : "none", "\n");
        if (!wins_from_one_stone(strategy_)) {
            return meter_.finish(
                text + "losing openings: none follow; they need a square board won with one stone\n");
        }
        std::string rows;
        int count = 0;
        RETURN_IF_ERROR(refute_openings(strategy_, [&](Cell opening, const Strategy& refutation) {
            ++count;
            rows += "  " + name(board(), opening) + " loses to " + name(board(), *refutation.root.cell) +
                    ", verified\n";
            return save_refutation(opening, refutation);
        }));
        return meter_.finish(absl::StrCat(text, "losing openings: ", count, "\n", rows));
    }

    absl::Status save_refutation(Cell opening, const Strategy& refutation) const {
        const std::optional<std::string> folder = command_line_.last("out");
        if (!folder) return absl::OkStatus();
        return outputs_.write_strategy(refutation_path(*folder, board(), opening), refutation);
    }

    absl::Status show_patterns() {
        ASSIGN_OR_RETURN(strategy_, engine_.with_fewer_patterns(strategy_, limits_));
        ASSIGN_OR_RETURN(const LocalPatterns split, split_into_patterns(strategy_));
        return meter_.finish("\n" + patterns_text(strategy_, split));
    }

    Geometry board() const { return strategy_.goal.position.geometry(); }

    const CommandLine& command_line_;
    const OutputFiles& outputs_;
    Strategy strategy_;
    Engine& engine_;
    Limits limits_;
    NodeMeter& meter_;
};

}  // namespace

std::vector<Flag> strategy_flags() {
    const std::vector<Flag> flags{
        {"cell-sets", "", "List the cell sets, if there are at most 1000."},
        {"patterns", "", "Split it into local patterns, as few as can be found."},
        {"trivial", "",
         "Shrink its support, and show the cells that it never needs and the openings that so lose."},
        output_flag("out", "DIR", "With --trivial: write a strategy for each losing opening in this folder."),
        output_flag("write-strategy", "FILE", "Write the strategy, as --trivial and --patterns leave it."),
        output_flag("html", "FILE", "Write a page on which a reader plays against it."),
        force_flag(),
        {"time", "SECONDS",
         "The most that --trivial and --patterns each search. The default is 20; 0 is no limit."},
        {"nodes", "N", "The same for nodes."},
    };
    return joined({flags, solver_flags(), strategy_input_flags()});
}

absl::StatusOr<int> show_strategy(const CommandLine& command_line) {
    if (command_line.has("out") && !command_line.has("trivial"))
        return absl::InvalidArgumentError("--out needs --trivial");
    OutputFiles outputs(command_line, "strategy");
    RETURN_IF_ERROR(outputs.claim_strategy(command_line.last("write-strategy")));
    RETURN_IF_ERROR(outputs.claim_sealed(command_line.last("html")));
    EngineSettings settings;
    Limits limits{.time = kOptionalSearchTime};
    RETURN_IF_ERROR(read_solver_flags(command_line, settings, limits));
    ASSIGN_OR_RETURN(GivenStrategy given, read_strategy(command_line));
    if (given.flaw) return report_flaw(given);
    if (const std::optional<std::string> folder = command_line.last("out"))
        RETURN_IF_ERROR(claim_refutations(outputs, *folder, given.strategy));
    NodeMeter meter(1);
    Engine engine(settings);
    engine.set_observer([&](std::uint64_t nodes) { meter.add(nodes); });
    const absl::Status status =
        StrategyRun(command_line, std::move(given.strategy), engine, limits, meter, outputs).run();
    if (absl::IsDeadlineExceeded(status)) {
        report("the strategy lacks subgoals, and they were not found in time: see --time");
        return kUnknownExitCode;
    }
    RETURN_IF_ERROR(status);
    return EXIT_SUCCESS;
}

std::vector<Flag> verify_flags() {
    return joined({{{"time", "SECONDS", "Answer 'unknown' after this long. 0, the default, is no limit."}},
                   strategy_input_flags()});
}

absl::StatusOr<int> verify(const CommandLine& command_line) {
    EngineSettings unused;
    Limits limits;
    RETURN_IF_ERROR(read_solver_flags(command_line, unused, limits));
    const absl::StatusOr<GivenStrategy> given = read_strategy(command_line, Budget(limits));
    if (absl::IsDeadlineExceeded(given.status())) {
        std::cout << "unknown: " << given.status().message() << "\n";
        return kUnknownExitCode;
    }
    RETURN_IF_ERROR(given.status());
    if (given->flaw) return report_flaw(*given);
    const Goal& goal = given->strategy.goal;
    std::cout << "verified: " << goal_text(goal) << "\nposition: " << as_flags(goal.position, goal.mover)
              << "\n";
    return EXIT_SUCCESS;
}

}  // namespace ziggurat::cli
