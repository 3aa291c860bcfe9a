// `ziggurat play`: a game against the engine in the terminal.

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "cli/commands/play/game_saver.h"
#include "cli/common/engine_flags.h"
#include "cli/common/output_files.h"
#include "cli/common/record_input.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/replay.h"
#include "gtp/commands/commands.h"
#include "render/answers.h"
#include "render/terminal_board.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

constexpr const char* kPlayHelp = R"(  c3         play that cell
  hint       ask for a good move
  undo       take back your last move
  swap       as White, take over Black's first stone
  level N    from 1, for a beginner, to 10
  save FILE  write the game as SGF; save! replaces any file
  resign, new, quit
)";

// As typed, but for spaces and quotes around it.
std::string after_first_word(const std::string& line) {
    const std::size_t gap = line.find_first_of(" \t", line.find_first_not_of(" \t"));
    const std::size_t start = line.find_first_not_of(" \t\r\"", gap);
    return start == std::string::npos ? "" : line.substr(start, line.find_last_not_of(" \t\r\"") + 1 - start);
}

absl::Status resume(gtp::Session& session, Record record, const std::string& path) {
    ASSIGN_OR_RETURN(Game game, replay(record));
    session.load_game(std::move(game), std::move(record), path);
    return absl::OkStatus();
}

class TerminalGame {
  public:
    TerminalGame(gtp::Session& session, const CommandLine& command_line, Color human, bool colored)
        : session_(session), command_line_(command_line), human_(human), colored_(colored) {}

    absl::Status run() {
        std::cout << absl::StrFormat("You are %s, and join %s. ziggurat plays at level %d.\n%s",
                                     title(human_),
                                     human_ == Color::Black ? "top and bottom" : "left and right",
                                     session_.options().engine.level, kPlayHelp);
        RETURN_IF_ERROR(go_on());
        for (std::string line; std::cout << "> " << std::flush && std::getline(std::cin, line);) {
            const std::optional<gtp::Request> words = gtp::parse_request(line);
            if (!words) continue;
            if (words->name == "quit" || words->name == "exit") return absl::OkStatus();
            if (const absl::Status done = obey(*words, line); !done.ok()) std::cout << done.message() << "\n";
        }
        std::cout << "\n";
        return absl::OkStatus();
    }

  private:
    Game& game() { return session_.game(); }

    gtp::Reply send(const std::string& command, std::vector<std::string> arguments = {}) {
        return gtp::execute(session_, {.name = command, .arguments = std::move(arguments)});
    }

    absl::Status obey(const gtp::Request& words, const std::string& line) {
        const std::string& word = words.name.empty() ? words.id : words.name;
        const std::string rest = after_first_word(line);
        if (word == "save" || word == "save!")
            return rest.empty() ? absl::InvalidArgumentError("save needs a file name")
                                : save(with_home(rest), word == "save!");
        if (word == "level") return set_level(rest);
        if (!words.arguments.empty())
            return absl::InvalidArgumentError("type one cell or command; help lists them");
        if (word == "help" || word == "?") {
            std::cout << kPlayHelp;
            return absl::OkStatus();
        }
        if (word == "undo") return undo();
        if (word == "new") {
            session_.new_game(game().geometry());
            return go_on();
        }
        if (game().winner())
            return absl::FailedPreconditionError("the game is over: undo, save, new or quit");
        return word == "hint" ? hint() : play(word);
    }

    absl::Status save(const std::string& path, bool force) {
        for (const Color color : kColors) {
            session_.name_player(
                color, color == human_ ? "Human"
                                       : absl::StrCat("ziggurat, level ", session_.options().engine.level));
        }
        RETURN_IF_ERROR(save_played_game(session_, command_line_, path, force));
        std::cout << "Saved " << path << ".\n";
        return absl::OkStatus();
    }

    absl::Status set_level(const std::string& level) {
        RETURN_IF_ERROR(send("param_ziggurat", {"level", level}).status());
        std::cout << "ziggurat plays at level " << session_.options().engine.level << ".\n";
        return absl::OkStatus();
    }

    absl::Status undo() {
        if (game().resigned() == human_) {
            game().withdraw_resignation();
            return go_on();
        }
        const auto ours = [&](const Game::Step& step) { return step.move && step.color == human_; };
        if (std::ranges::none_of(game().history(), ours))
            return absl::FailedPreconditionError("you have no move to take back");
        for (bool found = false; !found; game().undo()) found = ours(game().history().back());
        return go_on();
    }

    absl::Status hint() {
        const SwapRule swap = session_.swap_rule(human_);
        if (swap == SwapRule::OpponentMaySwap) {
            std::cout << "Hint: " << name(game().geometry(), fair_openings(game().geometry()).front())
                      << ", a fair first move under the swap rule.\n";
            return absl::OkStatus();
        }
        const Ranking ranking = session_.engine().rank({game().position(), human_},
                                                       analysis_limits(session_.options().move_caps));
        if (swap == SwapRule::WeMaySwap &&
            worth_swapping(game().geometry(), game().position().occupied().front(), ranking.winner)) {
            std::cout << (ranking.winner ? "Hint: swap, which is proved to win.\n"
                                         : "Hint: swap, since that is a strong first move.\n");
            return absl::OkStatus();
        }
        const RankedMove& best = ranking.moves.front();
        std::cout << "Hint: " << name(game().geometry(), best.cell)
                  << (!best.winner            ? ", with about " + percentage(best.win_chance) + " to win.\n"
                      : best.winner == human_ ? ", which is proved to win.\n"
                                              : ", though perfect play beats it.\n");
        return absl::OkStatus();
    }

    absl::Status play(const std::string& word) {
        const absl::StatusOr<Move> move = parse_move(game().geometry(), word);
        if (!move.ok() && !word.empty() && absl::ascii_isdigit(word.back())) return move.status();
        if (!move.ok() || *move == Move::pass() || *move == Move::swap_sides())
            return is_not(word, "a cell or a command; help lists them");
        if (move->is_swap() && human_ == Color::Black)
            return absl::FailedPreconditionError("only White may swap");
        RETURN_IF_ERROR(game().play(human_, *move));
        return go_on();
    }

    // Lets the engine move if it is to, and shows where things stand.
    absl::Status go_on() {
        std::string news;
        if (!game().winner() && game().to_move() != human_) {
            if (colored_) draw();
            ASSIGN_OR_RETURN(const std::string move, send("genmove", {std::string(name(opponent(human_)))}));
            news = game().resigned()          ? "ziggurat resigns. "
                   : move.starts_with("swap") ? "ziggurat swaps: your stone is mirrored and becomes White's. "
                                              : "ziggurat plays " + move + ". ";
        }
        draw();
        const std::optional<Color> winner = game().winner();
        std::cout << news
                  << (!winner ? "Your move, " + title(human_) + "."
                              : title(*winner) + (winner == human_ ? " wins. Well played!" : " wins."))
                  << "\n";
        return absl::OkStatus();
    }

    void draw() {
        const std::optional<Move> last =
            game().history().empty() ? std::nullopt : game().history().back().move;
        const bool stone = last && last->kind() == Move::Kind::Stone;
        std::cout << "\n"
                  << (colored_ ? colored_board(game().position(),
                                               stone ? std::optional(last->cell()) : std::nullopt)
                               : diagram(game().position()) + "\n")
                  << std::endl;
    }

    gtp::Session& session_;
    const CommandLine& command_line_;
    Color human_;
    bool colored_;
};

}  // namespace

std::vector<Flag> play_flags() {
    std::vector<Flag> engine = engine_flags();
    std::erase_if(
        engine, [](const Flag& flag) { return flag.name == "swap-meaning" || flag.name == "live-graphics"; });
    return joined({{{"size", "SIZE", "The board: 7, or columns by rows, 5x4. The default is 11."},
                    {"color", "COLOR", "Yours: black, the default, who moves first, or white."},
                    force_flag()},
                   record_flags(),
                   engine});
}

absl::StatusOr<int> play(const CommandLine& command_line) {
    const absl::StatusOr<Geometry> board = parse_geometry(command_line.last("size").value_or("11"));
    RETURN_IF_ERROR(in_context("size", board.status()));
    const absl::StatusOr<Color> human = parse_color(command_line.last("color").value_or("black"));
    RETURN_IF_ERROR(in_context("color", human.status()));
    if (command_line.operands.size() > 1)
        return is_not(command_line.operands[1], "expected: give one record");
    std::optional<Record> record;
    if (!command_line.operands.empty()) {
        ASSIGN_OR_RETURN(record, chosen_record(command_line, IfSeveral::TakeFirst));
    }

    CommandLine flags = command_line;
    flags.flags.push_back({"swap-meaning", "pieces"});
    ASSIGN_OR_RETURN(const std::unique_ptr<gtp::Session> session, open_session(flags, *board));
    if (record) RETURN_IF_ERROR(resume(*session, *std::move(record), command_line.operands[0]));

    const char* const plain = std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe)
    RETURN_IF_ERROR(TerminalGame(*session, command_line, *human,
                                 isatty(STDOUT_FILENO) != 0 && (plain == nullptr || *plain == '\0'))
                        .run());
    return 0;
}

}  // namespace ziggurat::cli
