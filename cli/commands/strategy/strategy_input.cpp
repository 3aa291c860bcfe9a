#include "cli/commands/strategy/strategy_input.h"

#include <absl/strings/str_format.h>

#include <iostream>

#include "cli/common/position_input.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/strategy/checker/checker.h"
#include "engine/strategy/expression.h"
#include "engine/strategy/strategy_file.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

absl::StatusOr<GivenStrategy> judged(Strategy strategy, const Budget& budget) {
    ASSIGN_OR_RETURN(std::optional<std::string> flaw, find_flaw(strategy, budget));
    return GivenStrategy{std::move(strategy), std::move(flaw)};
}

absl::StatusOr<Strategy> read_strategy_operand(const std::string& operand, const Budget& budget) {
    ASSIGN_OR_RETURN(std::string bytes, read_file_or_stdin(operand, kMaxStrategyMiB));
    return parse_strategy_within(std::move(bytes), budget);
}

absl::StatusOr<GivenStrategy> from_file(const CommandLine& command_line, const Budget& budget) {
    if (command_line.operands.size() != 1) {
        return absl::InvalidArgumentError("give one strategy file, or --expression and a position");
    }
    for (const Flag& flag : strategy_input_flags()) {
        if (!command_line.has(flag.name)) continue;
        return absl::InvalidArgumentError("--" + flag.name +
                                          " needs --expression: a file holds its own position");
    }
    const std::string& operand = command_line.operands[0];
    absl::StatusOr<Strategy> strategy = read_strategy_operand(operand, budget);
    RETURN_IF_ERROR(in_context(operand == "-" ? "stdin" : operand, strategy.status()));
    return judged(*std::move(strategy), budget);
}

absl::StatusOr<GivenStrategy> from_expression(const CommandLine& command_line, const std::string& text,
                                              const Budget& budget) {
    ASSIGN_OR_RETURN(const GivenPosition given, read_position(command_line));
    Strategy strategy{{given.position}};
    const absl::StatusOr<And> root = parse_expression(text, strategy);
    RETURN_IF_ERROR(in_context("expression", root.status()));
    strategy.root = *root;
    strategy = trimmed(std::move(strategy));

    if (const std::optional<std::string> ends = command_line.last("link")) {
        if (command_line.has("winner")) return absl::InvalidArgumentError("--winner cannot go with --link");
        const absl::StatusOr<LinkGame> game = read_link(given.position, *ends, given.position.empty_cells());
        RETURN_IF_ERROR(in_context("link", game.status()));
        const Color starter = root->cell ? game->linker : opponent(game->linker);
        strategy.goal = {game->position, command_line.has("to-move") ? given.mover : starter, game->linker,
                         game->from, game->to};
        return judged(std::move(strategy), budget);
    }
    const auto judged_for = [&](Color winner) {
        strategy.goal = {given.position, given.mover, winner};
        return judged(strategy, budget);
    };
    if (const std::optional<std::string> word = command_line.last("winner")) {
        const absl::StatusOr<Color> winner = parse_color(*word);
        RETURN_IF_ERROR(in_context("winner", winner.status()));
        return judged_for(*winner);
    }
    if (root->cell) return judged_for(given.mover);
    // A strategy wins for at most one player, and the mover may do without a first move.
    ASSIGN_OR_RETURN(GivenStrategy waiting, judged_for(opponent(given.mover)));
    if (!waiting.flaw) return waiting;
    ASSIGN_OR_RETURN(const GivenStrategy moving, judged_for(given.mover));
    if (!moving.flaw) return moving;
    if (moving.flaw != waiting.flaw)
        absl::StrAppend(&*waiting.flaw, "; and as ", name(given.mover).data(), "'s, ", *moving.flaw);
    return waiting;
}

}  // namespace

std::vector<Flag> strategy_input_flags() {
    std::vector<Flag> flags{
        {"expression", "TEXT",
         "A strategy such as 'b2.(b1|c1).(a3|b3)', for the position that these flags give:"}};
    for (const Flag& flag : position_flags()) flags.push_back(flag);
    flags.push_back(
        {"winner", "COLOR",
         "Whose strategy it is. By default the mover's if it begins with a cell, and else either's."});
    flags.push_back({"link", "FROM,TO", "It is to link these cells, stones or edges, not to win the game."});
    return flags;
}

absl::StatusOr<GivenStrategy> read_strategy(const CommandLine& command_line, const Budget& budget) {
    const std::optional<std::string> text = command_line.last("expression");
    return text ? from_expression(command_line, *text, budget) : from_file(command_line, budget);
}

int report_flaw(const GivenStrategy& given) {
    std::cout << "rejected: " << name(given.strategy.goal.winner) << "'s strategy fails: " << *given.flaw
              << "\n";
    return kFlawExitCode;
}

std::string goal_text(const Goal& goal) {
    const Geometry& geometry = goal.position.geometry();
    const std::string deed = goal.wins_the_game()
                                 ? "wins"
                                 : "links " + name(geometry, goal.from) + " to " + name(geometry, goal.to);
    return absl::StrFormat("%s %s on %dx%d, with %s to move", name(goal.winner), deed, geometry.columns(),
                           geometry.rows(), name(goal.mover));
}

}  // namespace ziggurat::cli
