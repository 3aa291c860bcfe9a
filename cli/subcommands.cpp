#include "cli/subcommands.h"

#include <absl/strings/str_format.h>

#include <exception>
#include <iostream>

#include "engine/base/text.h"
#include "engine/base/try.h"

namespace ziggurat::cli {
namespace {

// The first runs when none is named.
constexpr Subcommand kSubcommands[] = {
    {.name = "gtp",
     .summary = "Play Hex over GTP on stdin and stdout. This is the default.",
     .flags = serve_flags,
     .run = serve},
    {.name = "bench",
     .summary = "Search and solve fixed positions; print the speed and a signature.",
     .flags = bench_flags,
     .run = bench},
#if !defined(__EMSCRIPTEN__)  // The others need threads, processes or SQLite.
    {.name = "api",
     .summary = "Answer queries in KataGo's JSON protocol, on stdin and stdout.",
     .flags = api_flags,
     .run = api},
    {.name = "play",
     .operands = " [RECORD]",
     .summary = "Play against the engine in the terminal.",
     .flags = play_flags,
     .run = play},
    {.name = "analyze",
     .operands = " [RECORD]",
     .summary = "Rank the moves of a position, each with its chance of winning and its line.",
     .flags = analyze_flags,
     .run = analyze},
    {.name = "review",
     .operands = " INPUT",
     .summary = "Find the mistakes of a game or of a player's games, or make a page of a match folder.",
     .flags = review_flags,
     .run = review},
    {.name = "openings",
     .summary = "Show which first moves to swap, and how that is known.",
     .flags = openings_flags,
     .run = openings},
    {.name = "puzzles",
     .operands = " RECORDS...",
     .summary = "Find positions in games where exactly one move wins, and is not obvious.",
     .flags = puzzles_flags,
     .run = puzzles},
    {.name = "solve",
     .operands = " [RECORD]",
     .summary = "Prove who wins a position, which moves win, or whether a link holds.",
     .flags = solve_flags,
     .run = solve},
    {.name = "verify",
     .operands = " [FILE]",
     .summary = "Check that a strategy wins. Exits 0 if it does, 1 if not, and 2 for bad input.",
     .flags = verify_flags,
     .run = verify},
    {.name = "strategy",
     .operands = " [FILE]",
     .summary = "Show a strategy: its size, local patterns and trivial cells, or a page to play it on.",
     .flags = strategy_flags,
     .run = show_strategy},
    {.name = "draw",
     .operands = " [INPUT]",
     .summary = "Draw a position or a strategy as SVG.",
     .flags = draw_flags,
     .run = draw},
    {.name = "convert",
     .operands = " INPUT...",
     .summary = "Print the games of files or links as SGF, move lists or HexWorld links.",
     .flags = convert_flags,
     .run = convert},
    {.name = "match",
     .summary = "Referee games between GTP engines, and rate them.",
     .flags = match_flags,
     .run = play_match},
    {.name = "selfplay",
     .summary = "Play the engine against itself, from varied openings.",
     .flags = selfplay_flags,
     .run = selfplay},
    {.name = "merge",
     .operands = " INPUT...",
     .summary = "Join the work of shards: match folders, training games, or the solver's databases.",
     .flags = merge_flags,
     .run = merge},
    {.name = "training-games",
     .summary = "Play games for the network to learn from, as scripts/train does.",
     .flags = training_games_flags,
     .run = training_games},
    {.name = "manual", .summary = "Print the man page.", .run = manual},
#endif
};

std::string introduction(const Subcommand& subcommand) {
    if (&subcommand != &kSubcommands[0]) {
        return absl::StrFormat("Usage: ziggurat %s%s [FLAGS]\n\n%s\n", subcommand.name, subcommand.operands,
                               subcommand.summary);
    }
    std::string text = "Usage: ziggurat [COMMAND] [FLAGS]\n\nA Hex engine and solver.\n\nCommands:\n";
    for (const Subcommand& each : kSubcommands)
        absl::StrAppendFormat(&text, "  %-18s%s\n", each.name, each.summary);
    return text;
}

// Removes the subcommand's name from the arguments.
absl::StatusOr<const Subcommand*> take_subcommand(std::vector<std::string>& arguments) {
    if (!arguments.empty() && lower(arguments[0]) == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    if (arguments.empty() || arguments[0].starts_with('-')) return &kSubcommands[0];
    for (const Subcommand& subcommand : kSubcommands) {
        if (lower(arguments[0]) != subcommand.name) continue;
        arguments.erase(arguments.begin());
        return &subcommand;
    }
    return is_not(arguments[0], "a command: see ziggurat --help");
}

absl::StatusOr<int> dispatch(std::vector<std::string>& arguments) {
    ASSIGN_OR_RETURN(const Subcommand* subcommand, take_subcommand(arguments));
    std::vector<Flag> flags = subcommand->flags();
    flags.push_back({.name = "help", .help = "Show this text.", .letter = 'h'});
    flags.push_back({.name = "version", .help = "Show the version."});
    const bool takes_operands = *subcommand->operands != '\0';
    ASSIGN_OR_RETURN(const CommandLine command_line, parse_command_line(flags, arguments, takes_operands));
    if (!takes_operands && !command_line.operands.empty()) {
        return is_not(command_line.operands[0], "a flag: see --help");
    }

    if (command_line.has("help") || command_line.has("usage")) {
        std::cout << introduction(*subcommand) << "\n" << flag_help(flags);
        return 0;
    }
    if (command_line.has("version")) {
        std::cout << "ziggurat " ZIGGURAT_VERSION "\n";
        return 0;
    }
    return subcommand->run(command_line);
}

}  // namespace

std::span<const Subcommand> subcommands() { return kSubcommands; }

int report(const std::string& message) {
    std::cerr << "ziggurat: " + printable(message) + "\n";
    return kErrorExitCode;
}

int run(std::vector<std::string> arguments) {
    try {
        const absl::StatusOr<int> code = dispatch(arguments);
        if (!code.ok()) return report(std::string(code.status().message()));
        return std::cout.flush() ? *code : report("cannot write to stdout");
    } catch (const std::exception& error) {
        return report(error.what());
    }
}

}  // namespace ziggurat::cli
