#include "gtp/commands/commands.h"

#include <absl/strings/match.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <spdlog/spdlog.h>

#include <ctime>
#include <new>

#include "engine/base/text.h"
#include "gtp/commands/handlers.h"

namespace ziggurat::gtp {
namespace {

std::string with_arguments(const Command& command, const char* arguments) {
    return absl::StrCat(command.name, *arguments == '\0' ? "" : " ", arguments);
}

bool fits_usage(const std::string& usage, std::size_t arguments) {
    const auto count_words = [](const std::string& text) {
        const std::vector<std::string> words = absl::StrSplit(text, ' ', absl::SkipEmpty());
        return words.size();
    };
    return arguments >= count_words(usage.substr(0, usage.find('['))) &&
           (arguments <= count_words(usage) || absl::StrContains(usage, "..."));
}

Reply do_nothing(Session&, const Request&) { return ""; }

// A handler that serves several commands, for one of them.
template <auto Handler, auto Choice>
Reply with(Session& session, const Request& request) {
    return Handler(session, request, Choice);
}

Reply known_command(Session&, const Request& request) {
    return find_command(request.arguments[0]) != nullptr ? "true" : "false";
}

Reply list_commands(Session&, const Request&) {
    std::string text;
    for (const Command& command : commands()) absl::StrAppend(&text, command.name, "\n");
    return text;
}

Reply help(Session&, const Request&) {
    std::string text;
    for (const Command& command : commands()) {
        absl::StrAppend(&text, "\n", with_arguments(command, command.usage), "\n    ", command.help);
    }
    return text;
}

Reply analyze_commands(Session& session, const Request& request) {
    if (request.draw) session.client_can_draw();
    std::string text;
    for (const Command& command : commands()) {
        const Command::Menu& menu = command.menu;
        if (menu.type == nullptr) continue;
        absl::StrAppend(&text, menu.type, "/", menu.label, "/", with_arguments(command, menu.arguments),
                        "\n");
    }
    return text;
}

Reply cputime(Session&, const Request&) {
    return absl::StrFormat("%.3f", static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

constexpr const char* kIdleHelp = "Accepted for configs written for benzene. It has no effect.";

constexpr Command kCommands[] = {
    {.name = "protocol_version",
     .help = "The version of GTP.",
     .run = [](Session&, const Request&) -> Reply { return "2"; }},
    {.name = "name",
     .help = "The engine's name.",
     .run = [](Session&, const Request&) -> Reply { return "ziggurat"; }},
    {.name = "version",
     .help = "The engine's version.",
     .run = [](Session&, const Request&) -> Reply { return ZIGGURAT_VERSION; }},
    {.name = "known_command", .usage = "COMMAND", .help = "Whether a command exists.", .run = known_command},
    {.name = "list_commands", .help = "Every command's name.", .run = list_commands},
    {.name = "help", .help = "Every command, with its arguments and purpose.", .run = help},
    {.name = "hexgui-analyze_commands", .help = "HexGui's analyze menu.", .run = analyze_commands},
    {.name = "gogui-interrupt", .help = "Shows that '# interrupt' is understood.", .run = do_nothing},
    {.name = "cputime", .help = "Processor seconds used so far.", .run = cputime},
    {.name = "quit", .help = "End the program.", .run = do_nothing},

    {.name = "boardsize",
     .usage = "COLUMNS [ROWS]",
     .help = "Start a game on a new board.",
     .run = boardsize},
    {.name = "clear_board", .help = "Start a game on the same board.", .run = clear_board},
    {.name = "komi", .usage = "NUMBER", .help = "Ignored: Hex has no komi.", .run = komi},
    {.name = "play", .usage = "COLOR MOVE", .help = "Make a move for a player.", .run = play},
    {.name = "play-game",
     .usage = "[MOVE...]",
     .help = "Clear the board and play these moves, Black first.",
     .run = play_game},
    {.name = "undo", .help = "Take back a move.", .run = undo},
    {.name = "showboard", .help = "Draw the board.", .run = showboard, .menu = {"string", "Show Board"}},
    {.name = "list_stones",
     .usage = "COLOR",
     .help = "A player's stones.",
     .run = list_stones,
     .menu = {"plist", "Stones", "%c"}},
    {.name = "all_legal_moves",
     .usage = "[COLOR]",
     .help = "Every move a player could make.",
     .run = all_legal_moves},
    {.name = "final_score",
     .help = "Whose chain is complete.",
     .run = final_score,
     .menu = {"string", "Final Score"}},
    {.name = "loadsgf",
     .usage = "FILE [N]",
     .help = "Start from a record's first game, or from its first N moves.",
     .run = loadsgf},
    {.name = "savesgf",
     .usage = "FILE [force]",
     .help = "Write the game as SGF. Unless forced, it replaces only a file of one game.",
     .run = savesgf},

    {.name = "genmove", .usage = "COLOR", .help = "Choose a move and play it.", .run = genmove},
    {.name = "reg_genmove",
     .usage = "COLOR",
     .help = "Choose a move without playing it.",
     .run = reg_genmove,
     .menu = {"string", "Suggest a Move", "%m"}},
    {.name = "time_settings",
     .usage = "MAIN_TIME BYO_YOMI_TIME BYO_YOMI_STONES",
     .help = "Set the time control, in seconds.",
     .run = time_settings},
    {.name = "time_left",
     .usage = "[COLOR [SECONDS [STONES]]]",
     .help = "Show the clocks, or set one.",
     .run = time_left},

    {.name = "analyze",
     .usage = "[COLOR [CELL...]]",
     .help = "The best moves, or those listed, each with its chance, result and line.",
     .run = analyze,
     .menu = {"string", "Ranked Moves", "%m"}},
    {.name = "analyze-cells",
     .usage = "[COLOR [CELL...]]",
     .help = "The same moves, with only their chances.",
     .run = analyze_cells,
     .menu = {"pspairs", "Winning Chances", "%m"}},
    {.name = "analyze-line",
     .usage = "[COLOR [CELL...]]",
     .help = "The line of the best of them.",
     .run = analyze_line,
     .menu = {"var", "Main Line", "%m"}},
    {.name = "gogui-gfx-analyze",
     .usage = "[COLOR [CELL...]]",
     .help = "Rank the moves until stopped, drawing them in HexGui.",
     .run = gogui_gfx_analyze,
     .menu = {"none", "Think Until Stopped", "%m"}},

    {.name = "compute-fillin",
     .usage = "[COLOR]",
     .help = "Stones that can be added without changing the winner.",
     .run = compute_fillin,
     .menu = {"inferior", "Fill-in", "%m"}},
    {.name = "compute-inferior",
     .usage = "[COLOR]",
     .help = "Fill-in, and the moves a player need not try.",
     .run = compute_inferior,
     .menu = {"inferior", "Inferior Cells", "%m"}},
    {.name = "vc-build",
     .usage = "[COLOR]",
     .help = "Fill-in, inferior moves and the moves outside the must-play.",
     .run = vc_build,
     .menu = {"inferior", "Hint", "%m"}},
    {.name = "vc-get-mustplay",
     .usage = "[COLOR]",
     .help = "Fill-in and the moves outside the must-play.",
     .run = vc_get_mustplay,
     .menu = {"inferior", "Must-play", "%m"}},
    {.name = "vc-between-cells-full",
     .usage = "COLOR FROM TO",
     .help = "Connections that hold whoever moves first.",
     .run = with<vc_between_cells, ConnectionKind::Full>,
     .menu = {"vc", "Full Connections", "%c %P"}},
    {.name = "vc-between-cells-semi",
     .usage = "COLOR FROM TO",
     .help = "Connections that hold if their owner moves first.",
     .run = with<vc_between_cells, ConnectionKind::Semi>,
     .menu = {"vc", "Semi Connections", "%c %P"}},
    {.name = "vc-connected-to-full",
     .usage = "COLOR FROM",
     .help = "The cells and edges to which there is a full connection.",
     .run = with<vc_connected_to, ConnectionKind::Full>,
     .menu = {"plist", "Fully Connected To", "%c %p"}},
    {.name = "vc-connected-to-semi",
     .usage = "COLOR FROM",
     .help = "The cells and edges to which there is a semi connection.",
     .run = with<vc_connected_to, ConnectionKind::Semi>,
     .menu = {"plist", "Semi-connected To", "%c %p"}},
    {.name = "vc-intersection-full",
     .usage = "COLOR FROM TO",
     .help = "The cells that all the full connections need.",
     .run = with<vc_intersection, ConnectionKind::Full>,
     .menu = {"plist", "Intersection of Fulls", "%c %P"}},
    {.name = "vc-intersection-semi",
     .usage = "COLOR FROM TO",
     .help = "The cells that all the semi connections need.",
     .run = with<vc_intersection, ConnectionKind::Semi>,
     .menu = {"plist", "Intersection of Semis", "%c %P"}},
    {.name = "vc-union-full",
     .usage = "COLOR FROM TO",
     .help = "The cells of enough full connections to give that intersection.",
     .run = with<vc_union, ConnectionKind::Full>,
     .menu = {"plist", "Union of Fulls", "%c %P"}},
    {.name = "vc-union-semi",
     .usage = "COLOR FROM TO",
     .help = "The cells of enough semi connections to give that intersection.",
     .run = with<vc_union, ConnectionKind::Semi>,
     .menu = {"plist", "Union of Semis", "%c %P"}},
    {.name = "group-get",
     .usage = "FROM",
     .help = "The edges and stones of a group.",
     .run = group_get,
     .menu = {"group", "Group", "%p"}},
    {.name = "eval-resist",
     .usage = "[COLOR]",
     .help = "The circuit's value for Black, and both resistances.",
     .run = eval_resist,
     .menu = {"string", "Resistance", "%m"}},
    {.name = "eval-resist-cells",
     .usage = "[COLOR]",
     .help = "The current through each empty cell.",
     .run = eval_resist_cells,
     .menu = {"pspairs", "Cell Currents", "%m"}},
    {.name = "eval-resist-map",
     .usage = "[COLOR]",
     .help = "The same currents, as a heat map.",
     .run = eval_resist_map,
     .menu = {"gfx", "Current Heat Map", "%m"}},
    {.name = "eval-network",
     .usage = "[COLOR]",
     .help = "The mover's chance of winning, by the network alone.",
     .run = eval_network,
     .menu = {"string", "Network Value", "%m"}},
    {.name = "eval-network-cells",
     .usage = "[COLOR]",
     .help = "Each move's chance of being best, by the network alone.",
     .run = eval_network_cells},
    {.name = "eval-network-labels",
     .usage = "[COLOR]",
     .help = "The same in percent, for the likely moves only.",
     .run = eval_network_labels,
     .menu = {"pspairs", "Network Policy", "%m"}},
    {.name = "dfpn-solve-state",
     .usage = "[COLOR]",
     .help = "The winner under perfect play.",
     .run = dfpn_solve_state,
     .menu = {"string", "Solve", "%m"}},
    {.name = "dfpn-solver-find-winning",
     .usage = "[COLOR]",
     .help = "Every winning move.",
     .run = dfpn_find_winning,
     .menu = {"plist", "Winning Moves", "%m"}},
    {.name = "dfpn-get-pv",
     .usage = "[COLOR]",
     .help = "The main line of a position that has been solved.",
     .run = dfpn_get_pv,
     .menu = {"var", "Solver's Main Line", "%m"}},
    {.name = "dfpn-clear-tt",
     .help = "Forget all searches and proofs.",
     .run = dfpn_clear_tt,
     .menu = {"none", "Clear Tables"}},
    {.name = "dfs-solve-state",
     .usage = "[COLOR]",
     .help = "The same as dfpn-solve-state.",
     .run = dfpn_solve_state},
    {.name = "dfs-solver-find-winning",
     .usage = "[COLOR]",
     .help = "The same as dfpn-solver-find-winning.",
     .run = dfpn_find_winning},
    {.name = "dfs-clear-tt", .help = "The same as dfpn-clear-tt.", .run = dfpn_clear_tt},

    {.name = "set_position",
     .usage = "[COLOR CELL]...",
     .help = "Replace the board with these stones. Black moves next.",
     .run = set_position},
    {.name = "genmove_debug", .usage = "COLOR", .help = "The same as genmove.", .run = genmove},
    {.name = "kata-raw-nn",
     .usage = "[SYMMETRY]",
     .help = "The network's chance and policy, with no search.",
     .run = kata_raw_nn},
    {.name = "kata-raw-nn-batch",
     .usage = "SYMMETRY [STONES...]",
     .help = "The same for positions with | between them, each with Black to move.",
     .run = kata_raw_nn_batch},
    {.name = "kata-analyze",
     .usage = "[COLOR] [CENTISECONDS] [KEY VALUE]...",
     .help = "Search until the next command, and report the visits at that interval.",
     .run = kata_analyze},
    {.name = "kata-genmove_analyze",
     .usage = "[COLOR] [CENTISECONDS] [KEY VALUE]...",
     .help = "Choose a move and play it, and report the visits.",
     .run = kata_genmove_analyze},
    {.name = "stop", .help = "End kata-analyze, as any command does.", .run = do_nothing},
    {.name = "clear_cache", .help = "The same as dfpn-clear-tt.", .run = dfpn_clear_tt},
    {.name = "kata-set-param",
     .usage = "NAME VALUE",
     .help = "Set an option by KataGo's name for it. Other names have no effect.",
     .run = kata_set_param},

    {.name = "param_ziggurat",
     .usage = "[KEY VALUE]...",
     .help = "Show or set the program's options.",
     .run = with<parameters, OptionGroup::Program>,
     .menu = {"param", "Engine Options"}},
    {.name = "param_game",
     .usage = "[KEY VALUE]...",
     .help = "Show or set the rules of the game.",
     .run = with<parameters, OptionGroup::Game>,
     .menu = {"param", "Game Options"}},
    {.name = "param_dfpn",
     .usage = "[KEY VALUE]...",
     .help = "Show or set the solver's options.",
     .run = with<parameters, OptionGroup::Solver>,
     .menu = {"param", "Solver Options"}},
    {.name = "param_mohex",
     .usage = "[KEY VALUE]...",
     .help = "Show or set options by MoHex's keys.",
     .run = with<parameters, OptionGroup::Mohex>},
    {.name = "param_wolve",
     .usage = "[KEY VALUE]...",
     .help = "Show or set options by Wolve's keys.",
     .run = with<parameters, OptionGroup::Wolve>},
    {.name = "param_book", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_book_builder", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_dfpn_db", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_dfs", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_dfs_db", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_mohex_policy", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_player_board", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_player_ice", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_player_vc", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_solver", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_solver_board", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_solver_ice", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
    {.name = "param_solver_vc", .usage = "[KEY VALUE]...", .help = kIdleHelp, .run = do_nothing},
};

Reply dispatch(Session& session, const Request& request) {
    const Command* command = find_command(request.name);
    if (command == nullptr) return absl::NotFoundError("unknown command");
    if (!fits_usage(command->usage, request.arguments.size())) {
        return absl::InvalidArgumentError("wrong number of arguments: use " +
                                          with_arguments(*command, command->usage));
    }
    try {
        return command->run(session, request);
    } catch (const std::bad_alloc&) {
        return absl::ResourceExhaustedError("out of memory: lower the options memory and threads");
    }
}

}  // namespace

std::span<const Command> commands() { return kCommands; }

const Command* find_command(const std::string& name) {
    for (const Command& command : commands()) {
        if (absl::EqualsIgnoreCase(name, command.name)) return &command;
    }
    return nullptr;
}

Reply execute(Session& session, const Request& request) {
    spdlog::debug("received {}", excerpt(request.name + " " + absl::StrJoin(request.arguments, " ")));
    Reply reply = dispatch(session, request);
    spdlog::debug("answered {}", reply.ok() ? excerpt(*reply) : absl::StrCat("? ", reply.status().message()));
    return reply;
}

}  // namespace ziggurat::gtp
