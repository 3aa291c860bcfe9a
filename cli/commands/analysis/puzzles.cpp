// `ziggurat puzzles`: positions of real games in which exactly one move wins.

#include "engine/api/review/puzzles.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "cli/common/engine_flags.h"
#include "cli/common/progress.h"
#include "cli/common/record_input.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/records/sgf_writer.h"
#include "render/answers.h"
#include "render/review_json.h"

namespace ziggurat::cli {
namespace {

constexpr std::uint64_t kUsualPuzzleNodes = 50;
constexpr std::size_t kGamesPerEngine = 16;  // That are read ahead.

struct FoundPuzzle {
    Puzzle puzzle;
    std::string source;
    int game;
};

std::string puzzle_json(const FoundPuzzle& found) {
    const Puzzle& puzzle = found.puzzle;
    const Geometry& geometry = puzzle.position.geometry();
    nlohmann::json json{
        {"source", found.source},
        {"game", found.game},
        {"after", puzzle.after},
        {"variation", cell_names(geometry, puzzle.variation)},
        {"columns", geometry.columns()},
        {"rows", geometry.rows()},
        {"to_move", name(puzzle.mover)},
        {"answer", name(geometry, puzzle.line.front())},
        {"line", cell_names(geometry, puzzle.line)},
        {"played", puzzle.played ? nlohmann::json(name(geometry, *puzzle.played)) : nlohmann::json()},
        {"missed", puzzle.missed()},
        {"prior", std::round(1e6 * puzzle.prior) / 1e6},
        {"difficulty", puzzle.difficulty()}};
    for (const Color color : kColors)
        json[std::string(name(color))] = cell_names(geometry, puzzle.position.stones(color));
    return one_line(json) + "\n";
}

// The root has the position, and its first child the answer.
std::string puzzle_sgf(const FoundPuzzle& found) {
    const Puzzle& puzzle = found.puzzle;
    Record record(puzzle.position.geometry());
    for (const Color color : kColors) record.root().setup.stones[color] = puzzle.position.stones(color);
    record.root().to_move = puzzle.mover;
    record.root().set("GN",
                      absl::StrFormat("Game %d, %s move %d", found.game,
                                      puzzle.variation.empty() ? "after" : "played on from", puzzle.after));
    record.root().add_comment(absl::StrFormat("%s to play and win. Only one move does. Difficulty: %d of %d.",
                                              title(puzzle.mover), puzzle.difficulty(), kHardestPuzzle));
    NodeId last = Record::kRoot;
    Color mover = puzzle.mover;
    for (const Cell cell : puzzle.line)
        last = record.add(last, {.turn = Turn{std::exchange(mover, opponent(mover)), Move::stone(cell)}});
    record[record.root().children.front()].add_comment("Right.");
    if (puzzle.missed() && puzzle.played->kind() == Move::Kind::Stone) {
        record[record.add(Record::kRoot, {.turn = Turn{puzzle.mover, *puzzle.played}})].add_comment(
            "This was played in the game, and loses.");
    }
    return to_sgf(record);
}

// Takes games as they are read, and searches a few at a time. The puzzles come in the order of the games,
// however many threads there are.
class PuzzleHunt {
  public:
    PuzzleHunt(const Analysts& analysts, std::size_t wanted, PlayOn play_on, std::stop_token stop)
        : analysts_(analysts), wanted_(wanted), play_on_(play_on), stop_(std::move(stop)) {}

    // Returns whether more games are wanted.
    bool add(const std::string& source, int number, const absl::StatusOr<Record>& record) {
        absl::StatusOr<std::vector<Stage>> stages = record.ok() ? stages_of(*record) : record.status();
        if (stages.ok()) {
            waiting_.push_back({source, number, *std::move(stages)});
        } else {
            const std::string game = record.ok() ? absl::StrCat("game ", number, ": ") : "";
            progress_.remark(
                printable(absl::StrCat("ziggurat: ", source, ": ", game, stages.status().message())));
            ++skipped_;
        }
        if (waiting_.size() == kGamesPerEngine * analysts_.engines.size()) search();
        return !done();
    }

    bool done() const { return found_.size() == wanted_ || stop_.stop_requested(); }
    int exit_code() const {
        return skipped_ == 0 ? 0 : searched_ == 0 ? kErrorExitCode : kSomeSkippedExitCode;
    }

    // Those that the player missed first, then the game's own positions, and in each group the hardest.
    std::vector<FoundPuzzle> finish() {
        search();
        std::ranges::stable_sort(found_, std::greater(), [](const FoundPuzzle& each) {
            return std::tuple(each.puzzle.missed(), each.puzzle.variation.empty(), each.puzzle.difficulty());
        });
        if (!found_.empty()) progress_.hide();
        return std::move(found_);
    }

  private:
    struct Game {
        std::string source;
        int number;
        std::vector<Stage> stages;
        std::vector<Puzzle> puzzles{};
    };

    void search() {
        const std::uint64_t nodes = analysts_.options.move_caps.nodes;
        analysts_.share_out(waiting_.size(), stop_, [&](Engine& engine, std::size_t i) {
            waiting_[i].puzzles = find_puzzles(engine, waiting_[i].stages,
                                               nodes > 0 ? nodes : kUsualPuzzleNodes, play_on_, stop_);
        });
        for (const Game& game : std::exchange(waiting_, {})) {
            ++searched_;
            for (const Puzzle& puzzle : game.puzzles) {
                if (found_.size() < wanted_ && seen_.emplace(puzzle.position, puzzle.mover).second)
                    found_.push_back({puzzle, game.source, game.number});
            }
        }
        if (searched_ > 0)
            progress_.update(0, absl::StrCat("games: ", searched_, ", puzzles: ", found_.size()));
    }

    const Analysts& analysts_;
    std::size_t wanted_;
    PlayOn play_on_;
    std::stop_token stop_;
    Progress progress_;
    std::vector<Game> waiting_;
    std::vector<FoundPuzzle> found_;
    absl::flat_hash_set<std::pair<Position, Color>> seen_;
    int searched_ = 0;
    int skipped_ = 0;
};

}  // namespace

std::vector<Flag> puzzles_flags() {
    return joined(
        {{{"count", "N", "Stop once this many are found."},
          {"json", "", "Print a line of JSON for each, in place of SGF."},
          {"as-played", "", "Use only positions that the games reached, and play none of them on."},
          {"nodes", "N", "The solver's limit for a position. The default is 50; more finds harder ones."},
          list_size_flag()},
         record_flags(),
         analysts_flags("games")});
}

absl::StatusOr<int> puzzles(const CommandLine& command_line) {
    if (command_line.operands.empty())
        return absl::InvalidArgumentError("RECORDS is missing: give a file, a link, or - for stdin");
    const absl::StatusOr<int> wanted =
        command_line.has("count") ? parse_integer(*command_line.last("count"), 1, INT32_MAX) : INT32_MAX;
    RETURN_IF_ERROR(in_context("count", wanted.status()));
    ASSIGN_OR_RETURN(const Analysts analysts, open_analysts(command_line));

    const std::stop_source stop;
    const std::jthread listener = stop_on_signal(stop);
    PuzzleHunt hunt(analysts, *wanted, command_line.has("as-played") ? PlayOn::No : PlayOn::Yes,
                    stop.get_token());
    for (const std::string& operand : command_line.operands) {
        if (hunt.done()) break;
        const std::string source = operand_name(operand);
        int number = first_game_number(command_line);
        RETURN_IF_ERROR(read_record_operand(command_line, operand, [&](const absl::StatusOr<Record>& record) {
            return hunt.add(source, number++, record);
        }));
    }
    for (const FoundPuzzle& found : hunt.finish())
        std::cout << (command_line.has("json") ? puzzle_json : puzzle_sgf)(found);
    return stop.stop_requested() ? signal_exit_code() : hunt.exit_code();
}

}  // namespace ziggurat::cli
