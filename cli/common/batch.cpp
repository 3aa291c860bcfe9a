#include "cli/common/batch.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <boost/program_options/parsers.hpp>

#include "cli/common/record_input.h"
#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "engine/records/limits.h"
#include "engine/records/position_rows.h"
#include "engine/records/words.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

constexpr std::size_t kMaxBatchPositions = 1'000'000;

absl::StatusOr<CommandLine> flags_as_typed(const std::string& line) {
    if (line.find('\\') != std::string::npos) return is_not("\\", "allowed among flags");
    std::vector<std::string> words = boost::program_options::split_unix(
        absl::StrReplaceAll(line, {{"''", "' '"}, {"\"\"", "' '"}}));  // split_unix() drops empty words.
    ASSIGN_OR_RETURN(CommandLine flags, parse_command_line(position_flags(), words));
    if (!flags.operands.empty()) return is_not(flags.operands[0], "a flag: quote a list of cells");
    return flags;
}

CommandLine flags_of_list(const PositionRow& row) {
    CommandLine flags{.flags = {{"moves", absl::StrJoin(row.moves, " ")}}};
    if (!row.size.empty()) flags.flags.push_back({"size", row.size});
    for (const Color color : kColors) flags.flags.push_back({std::string(name(color)), row.stones[color]});
    return flags;
}

absl::StatusOr<GivenPosition> position_of(const PositionRow& row, const CommandLine& command_line) {
    if (row.record) return final_position(*row.record);
    ASSIGN_OR_RETURN(CommandLine flags, row.flags.empty() ? flags_of_list(row) : flags_as_typed(row.flags));
    for (const char* key : {"size", "swap-meaning"}) {
        if (!flags.has(key) && command_line.has(key)) flags.flags.push_back({key, *command_line.last(key)});
    }
    if (!flags.has("size"))
        return absl::InvalidArgumentError("no size: begin the line with one, or give --size");
    return read_position(flags);
}

absl::StatusOr<std::string> batch_text(const std::string& path) {
    ASSIGN_OR_RETURN(std::string bytes, read_file_or_stdin(path, kMaxRecordFileMiB));
    return plain_text(std::move(bytes));
}

}  // namespace

absl::StatusOr<std::vector<BatchLine>> read_batch(const CommandLine& command_line) {
    if (!command_line.operands.empty()) return absl::InvalidArgumentError("--batch cannot go with a record");
    for (const std::string flag : {"black", "white", "moves", "to-move", "after", "game"}) {
        if (command_line.has(flag)) return absl::InvalidArgumentError("--batch cannot go with --" + flag);
    }
    const std::string path = command_line.last("batch").value_or("");
    const std::string source = path == "-" ? "stdin" : path;
    ASSIGN_OR_RETURN(const ReadOptions options, read_options(command_line));
    const absl::StatusOr<std::string> text = batch_text(path);
    RETURN_IF_ERROR(in_context(source, text.status()));
    std::vector<BatchLine> lines;
    RETURN_IF_ERROR(read_position_rows(*text, source, options, [&](const PositionRow& row) -> absl::Status {
        if (lines.size() == kMaxBatchPositions)
            return absl::OutOfRangeError("too many positions: the limit is a million");
        ASSIGN_OR_RETURN(GivenPosition given, position_of(row, command_line));
        if (row.mover && row.mover != given.mover) given = {given.position, *row.mover};
        lines.push_back({row.line, given});
        return absl::OkStatus();
    }));
    // --split writes a lone comment once all is solved. Anything else with no position is the wrong file.
    if (lines.empty() && !trim(*text).starts_with('#'))
        return absl::InvalidArgumentError(source + " holds no position");
    return lines;
}

}  // namespace ziggurat::cli
