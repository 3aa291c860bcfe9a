#include "cli/common/record_input.h"

#include <filesystem>
#include <limits>
#include <utility>

#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/json_games.h"
#include "engine/records/limits.h"
#include "engine/records/links.h"
#include "engine/records/list_line.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

// A mistyped file name must not pass for a game, so a list needs more than a lone cell or number.
bool is_pasted(const std::string& operand) {
    if (std::error_code unknown; std::filesystem::exists(operand, unknown)) return false;
    if (operand.starts_with("(;") || is_json(operand)) return true;
    const LinkedLine line = split_links(operand);
    const ListLine list = split_list_line(line.rest);
    const bool spaced = operand.find(' ') != std::string::npos;
    const std::size_t words = list.moves.size() + (list.size.empty() ? 0 : 1);
    return !line.fragments.empty() || (list.stray.empty() ? spaced || words > 1 : spaced && words > 1);
}

absl::StatusOr<std::string> operand_bytes(const std::string& operand) {
    if (is_pasted(operand)) return operand;
    if (operand.starts_with("http://") || operand.starts_with("https://")) return no_game_in_address();
    return read_file_or_stdin(operand, kMaxRecordFileMiB);
}

}  // namespace

std::vector<Flag> record_flags() {
    return {{"game", "N", "Take only this game of a collection."},
            {"swap-meaning", "MEANING",
             "What swap and swap-pieces mean in the record: pieces, sides, or auto, the default."},
            {"dialect", "NAME", "katahex, for SGF with Go's GM[1] and two-letter cells."}};
}

Flag list_size_flag() { return {"size", "SIZE", "The board of a move list that states none."}; }

absl::StatusOr<ReadOptions> read_options(const CommandLine& command_line) {
    ReadOptions options;
    if (const std::optional<std::string> text = command_line.last("size")) {
        const absl::StatusOr<Geometry> size = parse_geometry(*text);
        RETURN_IF_ERROR(in_context("size", size.status()));
        options.size = *size;
    }
    const std::string swap = lower(command_line.last("swap-meaning").value_or("auto"));
    if (swap == "pieces" || swap == "sides") {
        options.swap = swap == "sides" ? SwapMeaning::Sides : SwapMeaning::Pieces;
    } else if (swap != "auto") {
        return in_context("swap-meaning", is_not(swap, "one of auto, pieces, sides"));
    }
    if (const std::optional<std::string> dialect = command_line.last("dialect")) {
        if (lower(*dialect) != "katahex")
            return in_context("dialect", is_not(*dialect, "katahex, the only one that needs naming"));
        options.katahex = true;
    }
    return options;
}

absl::Status read_record_operand(const CommandLine& command_line, const std::string& operand,
                                 const RecordSink& sink) {
    ASSIGN_OR_RETURN(const ReadOptions options, read_options(command_line));
    const absl::StatusOr<int> wanted =
        parse_integer(command_line.last("game").value_or("1"), 1, std::numeric_limits<int>::max());
    RETURN_IF_ERROR(in_context("game", wanted.status()));
    absl::StatusOr<std::string> bytes = operand_bytes(operand);
    if (!bytes.ok()) {
        sink(bytes.status());
    } else if (command_line.has("game")) {
        sink(read_record_number(*std::move(bytes), *wanted, options));
    } else {
        read_records(*std::move(bytes), sink, options);
    }
    return absl::OkStatus();
}

int first_game_number(const CommandLine& command_line) {
    return parse_integer(command_line.last("game").value_or("1"), 1, std::numeric_limits<int>::max())
        .value_or(1);
}

absl::StatusOr<Record> chosen_record(const CommandLine& command_line, IfSeveral if_several) {
    const std::string& operand = command_line.operands.front();
    std::vector<absl::StatusOr<Record>> games;
    RETURN_IF_ERROR(read_record_operand(command_line, operand, [&](absl::StatusOr<Record> record) {
        return games.emplace_back(std::move(record)).ok() && games.size() == 1;
    }));
    RETURN_IF_ERROR(in_context(operand_name(operand), games[0].status()));
    if (games.size() > 1) {
        // What follows may be no game at all, but a part of the first that could not be read.
        const std::string more =
            games[1].ok() ? "it holds several games" : std::string(games[1].status().message());
        if (if_several == IfSeveral::Refuse)
            return in_context(operand_name(operand),
                              absl::InvalidArgumentError(more + ". Choose one game with --game N"));
        report(operand_name(operand) + ": " + more + ". Taking the first game; --game N takes another");
    }
    const Geometry& board = games[0]->geometry();
    if (read_options(command_line)->size.value_or(board) != board) {
        return absl::InvalidArgumentError("the record has its own size, " + size_name(board) +
                                          ": leave out --size, or give the moves with --moves");
    }
    return std::move(games[0]);
}

std::string operand_name(const std::string& operand) {
    if (operand == "-") return "stdin";
    return is_pasted(operand) ? excerpt(operand) : operand;
}

}  // namespace ziggurat::cli
