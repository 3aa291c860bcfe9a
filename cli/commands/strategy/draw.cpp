// `ziggurat draw`.

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <sstream>

#include "cli/commands/strategy/strategy_input.h"
#include "cli/common/engine_flags.h"
#include "cli/common/output_files.h"
#include "cli/common/position_input.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/strategy/pairing.h"
#include "engine/strategy/strategy_file.h"
#include "render/diagrams.h"
#include "render/spider.h"
#include "storage/files.h"
#include "storage/seal.h"

namespace ziggurat::cli {
namespace {

enum class Diagram : std::uint8_t { Board, Pairing, Spider, Regions };
constexpr std::array kDiagramNames{"board", "pairing", "spider", "regions"};

// Stdin is put back for its real reader. Other pipes cannot be, so they are taken for records.
absl::StatusOr<bool> names_a_strategy(const CommandLine& command_line) {
    if (command_line.has("expression")) return true;
    if (command_line.operands.empty()) return false;
    const std::string& path = command_line.operands[0];
    if (path == "-") {
        static std::stringbuf copy;
        ASSIGN_OR_RETURN(const std::string text, read_all(std::cin, kMaxStrategyMiB));
        copy.str(text);
        std::cin.rdbuf(&copy);
        return looks_like_strategy(text);
    }
    std::error_code unknown;
    return std::filesystem::is_regular_file(path, unknown) &&
           looks_like_strategy(read_file(path, kMaxStrategyMiB).value_or(""));
}

absl::StatusOr<std::string> draw_strategy(Diagram diagram, const Strategy& strategy) {
    switch (diagram) {
        case Diagram::Board:
            return board_svg(strategy.goal.position);
        case Diagram::Regions:
            return regions_svg(strategy);
        case Diagram::Spider:
            return spider_svg(strategy);
        case Diagram::Pairing:
            break;
    }
    if (pairs_of(strategy)) return regions_svg(strategy);
    return absl::InvalidArgumentError("the strategy is not a pairing: try --as regions or --as spider");
}

absl::StatusOr<std::string> draw_position(Diagram diagram, const GivenPosition& given, Engine& engine,
                                          const Limits& limits) {
    const auto& [position, mover, swap] = given;
    if (diagram == Diagram::Board) return board_svg(position);
    if (diagram == Diagram::Spider)
        return spider_svg(
            position, {{engine.links(position, Color::Black, {}), engine.links(position, Color::White, {})}});
    Budget budget(limits);
    ASSIGN_OR_RETURN(const Solution solution, engine.solve(position, mover, budget.share()));
    if (!solution.winner) return absl::DeadlineExceededError("a limit ended the work");
    ASSIGN_OR_RETURN(const Strategy strategy,
                     engine.make_strategy({position, mover, *solution.winner}, budget.share()));
    return draw_strategy(diagram, strategy);
}

absl::StatusOr<int> deliver(const absl::StatusOr<std::string>& svg, const std::string& path,
                            const OutputFiles& outputs) {
    if (absl::IsDeadlineExceeded(svg.status())) {
        report(
            "this picture needs the position solved, which --time did not allow; --as spider needs no "
            "solving");
        return kUnknownExitCode;
    }
    RETURN_IF_ERROR(svg.status());
    if (path != "-") {
        RETURN_IF_ERROR(outputs.write_markup(path, *svg));
    } else {
        std::cout << sealed_markup(*svg, "draw");
    }
    return EXIT_SUCCESS;
}

}  // namespace

std::vector<Flag> draw_flags() {
    const std::vector<Flag> flags{
        {"as", "KIND",
         "board, the default; pairing; spider, for connections; or regions, for the parts in play."},
        output_flag("out", "FILE", "The SVG file to write. The default is stdout."),
        force_flag(),
        {"time", "SECONDS",
         "The most time for finding a position's strategy. The default is 20; 0 is no limit."},
    };
    return joined({flags, solver_flags(), strategy_input_flags()});
}

absl::StatusOr<int> draw(const CommandLine& command_line) {
    const absl::StatusOr<Diagram> kind =
        parse_choice<Diagram>(kDiagramNames, command_line.last("as").value_or("board"));
    RETURN_IF_ERROR(in_context("as", kind.status()));
    const Diagram diagram = *kind;
    const std::string path = command_line.last("out").value_or("-");
    OutputFiles outputs(command_line, "draw");
    if (path != "-") RETURN_IF_ERROR(outputs.claim_sealed(path));
    EngineSettings settings;
    Limits limits{.time = kOptionalSearchTime};
    RETURN_IF_ERROR(read_solver_flags(command_line, settings, limits));
    ASSIGN_OR_RETURN(const bool is_strategy, names_a_strategy(command_line));
    if (is_strategy) {
        ASSIGN_OR_RETURN(const GivenStrategy given, read_strategy(command_line));
        if (given.flaw && diagram != Diagram::Board) return report_flaw(given);
        return deliver(draw_strategy(diagram, given.strategy), path, outputs);
    }
    for (const std::string flag : {"winner", "link"}) {
        if (command_line.has(flag)) return absl::InvalidArgumentError("--" + flag + " needs --expression");
    }
    ASSIGN_OR_RETURN(const GivenPosition given, read_position(command_line));
    Engine engine(settings);
    return deliver(draw_position(diagram, given, engine, limits), path, outputs);
}

}  // namespace ziggurat::cli
