#include "cli/common/position_input.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "cli/common/record_input.h"
#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/link_game.h"
#include "engine/board/notation.h"
#include "engine/records/links.h"
#include "engine/records/list_line.h"
#include "engine/records/replay.h"
#include "engine/records/words.h"

namespace ziggurat::cli {
namespace {

// Who is to move is settled by the move that comes next.
absl::StatusOr<Game> replay_until(const Record& record, const std::string& after) {
    std::vector<Turn> turns;
    for (const NodeId id : record.main_line()) {
        if (record[id].turn) turns.push_back(*record[id].turn);
    }
    const absl::StatusOr<int> played = parse_integer(after, 0, static_cast<int>(turns.size()));
    RETURN_IF_ERROR(in_context("after", played.status()));
    ASSIGN_OR_RETURN(Game game, replay(record, *played));
    if (*played < std::ssize(turns) && turns[*played].move != Move::resign() &&
        turns[*played].color != game.to_move())
        game.set_up(game.position(), turns[*played].color);
    return game;
}

absl::StatusOr<Game> starting_game(const CommandLine& command_line, const ReadOptions& options) {
    const std::vector<std::string>& operands = command_line.operands;
    if (operands.empty()) {
        if (!options.size) return absl::InvalidArgumentError("a position needs --size or a record");
        for (const std::string flag : {"after", "game"}) {
            if (command_line.has(flag)) return absl::InvalidArgumentError("--" + flag + " needs a record");
        }
        return literal_game(*options.size);
    }
    if (operands.size() > 1)
        return is_not(operands[1], "expected: give one record, and quote a list of cells");
    ASSIGN_OR_RETURN(const Record record, chosen_record(command_line, IfSeveral::Refuse));
    const std::optional<std::string> after = command_line.last("after");
    return after ? replay_until(record, *after) : replay(record);
}

absl::Status add_stones(Game& game, Color color, const std::string& text) {
    ASSIGN_OR_RETURN(const CellSet cells, parse_cells(game.geometry(), text));
    Position position = game.position();
    if (const CellSet taken = cells & position.occupied(); taken.any()) {
        return absl::InvalidArgumentError(name(game.geometry(), taken.front()) + " is occupied");
    }
    position.place(color, cells);
    if (cells.any()) game.set_up(position, position.mover_by_count());
    return absl::OkStatus();
}

absl::Status add_moves(Game& game, std::string_view text, SwapMeaning swap) {
    std::string uncommented;
    while (!text.empty()) {
        const LinkedLine line = split_links(take_line(text));
        if (!line.fragments.empty())
            return absl::InvalidArgumentError("a link is a record: give it as the operand");
        uncommented += line.rest + " ";
    }
    const auto played =
        std::ranges::count_if(game.history(), [](const Game::Step& step) { return step.move.has_value(); });
    ASSIGN_OR_RETURN(const std::vector<std::string> words,
                     parse_moves(uncommented, static_cast<int>(played)));
    for (const std::string& word : words) {
        ASSIGN_OR_RETURN(const Move move, parse_move(game.geometry(), as_meant(word, swap)));
        RETURN_IF_ERROR(game.play(game.to_move(), move));
    }
    return absl::OkStatus();
}

}  // namespace

std::vector<Flag> position_flags() {
    const std::vector<Flag> flags{
        {"size", "SIZE", "The board: 7, or columns by rows, 5x4. Not for a record that has its own."},
        {"black", "CELLS", "Black stones, such as 'a1 c3', a1,c3 or the rectangle a1:c3."},
        {"white", "CELLS", "White stones."},
        {"moves", "MOVES", "Moves played in turn, after those stones or the record."},
        {"to-move", "COLOR", "Who is to move in the end. By default, whoever's turn it is."},
        {"after", "N", "Take only the record's first N moves."},
    };
    return joined({flags, record_flags()});
}

absl::StatusOr<GivenPosition> read_position(const CommandLine& command_line) {
    ASSIGN_OR_RETURN(const ReadOptions options, read_options(command_line));
    ASSIGN_OR_RETURN(Game game, starting_game(command_line, options));
    for (const Color color : kColors) {
        const std::string key(name(color));
        RETURN_IF_ERROR(in_context(key, add_stones(game, color, command_line.all(key))));
    }
    RETURN_IF_ERROR(in_context("moves", add_moves(game, command_line.all("moves"), options.swap)));
    const std::optional<std::string> text = command_line.last("to-move");
    const absl::StatusOr<Color> mover = text ? parse_color(*text) : game.to_move();
    RETURN_IF_ERROR(in_context("to-move", mover.status()));
    return GivenPosition{game.position(), *mover, swap_rule_for(game, *mover)};
}

absl::StatusOr<GivenPosition> final_position(const Record& record) {
    ASSIGN_OR_RETURN(const Game game, replay(record));
    return GivenPosition{game.position(), game.to_move(), swap_rule_for(game, game.to_move())};
}

std::string as_flags(const Position& position, Color mover) {
    std::string text = "--size " + size_name(position.geometry());
    for (const Color color : kColors) {
        if (position.stones(color).empty()) continue;
        absl::StrAppend(&text, " --", std::string(name(color)), " ",
                        absl::StrReplaceAll(name(position.geometry(), position.stones(color)), {{" ", ","}}));
    }
    return text + " --to-move " + std::string(name(mover));
}

absl::StatusOr<LinkGame> read_link(const Position& position, const std::string& text, const CellSet& region) {
    const std::vector<std::string> words = absl::StrSplit(text, absl::ByAnyChar(", "), absl::SkipEmpty());
    if (words.size() != 2) return is_not(text, "two ends, such as c3,south");
    ASSIGN_OR_RETURN(const Endpoint from, parse_endpoint(position.geometry(), words[0]));
    ASSIGN_OR_RETURN(const Endpoint to, parse_endpoint(position.geometry(), words[1]));
    return link_between(position, from, to, region);
}

absl::StatusOr<CellSet> parse_cells(const Geometry& geometry, const std::string& text) {
    CellSet cells;
    for (const auto item : absl::StrSplit(text, absl::ByAnyChar(" \t\r\n,;"), absl::SkipEmpty())) {
        const std::vector<std::string> corners = absl::StrSplit(item, absl::MaxSplits(':', 1));
        ASSIGN_OR_RETURN(const Cell first, parse_cell(geometry, corners.front()));
        ASSIGN_OR_RETURN(const Cell second, parse_cell(geometry, corners.back()));
        const auto [left, right] = std::minmax({geometry.column(first), geometry.column(second)});
        const auto [top, bottom] = std::minmax({geometry.row(first), geometry.row(second)});
        for (int row = top; row <= bottom; ++row) {
            for (int column = left; column <= right; ++column) cells.insert(geometry.cell(column, row));
        }
    }
    return cells;
}

}  // namespace ziggurat::cli
