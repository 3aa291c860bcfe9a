#include "cli/batch.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <boost/program_options/parsers.hpp>

#include <algorithm>
#include <iostream>

#include "engine/board/notation.h"
#include "engine/records/charset.h"
#include "engine/records/files.h"
#include "engine/records/links.h"
#include "engine/records/list_line.h"
#include "engine/records/reader.h"
#include "engine/records/words.h"
#include "engine/text/text.h"
#include "engine/text/try.h"

namespace ziggurat::cli {
namespace {

constexpr std::size_t kMaxBatchPositions = 1'000'000;
constexpr std::size_t kMaxBatchLineBytes = 1 << 16;
constexpr std::string_view kColumnBreaks = "\t,;|";
constexpr std::string_view kWordBreaks = " \t,;|\"'";

std::string_view next_word(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kWordBreaks), text.size()));
    return text.substr(0, text.find_first_of(kWordBreaks));
}

std::string_view after_word(std::string_view text, std::string_view word) {
    return text.substr(word.data() + word.size() - text.data());
}

// "7 d4 c3 black": a size, moves and the side to move. Further columns are the user's own.
absl::StatusOr<CommandLine> flags_of_list(std::string_view line) {
    CommandLine flags;
    std::string_view word = next_word(line);
    while (!word.empty() && !parse_color(word).ok()) word = next_word(after_word(line, word));
    if (!word.empty()) {
        // "7 black d4 white c3" must not pass for an empty board.
        const std::string_view next = next_word(after_word(line, word));
        const std::string_view gap(word.data() + word.size(), next.data());
        if (!next.empty() && gap.find_first_of(kColumnBreaks) == std::string_view::npos &&
            !parse_color(next).ok()) {
            return is_not(next, "expected after the side to move: give stones as --black and --white");
        }
        flags.flags.push_back({"to-move", std::string(word)});
        line = line.substr(0, word.data() - line.data());
    }
    const ListLine list = split_list_line(line);
    if (list.strays > 0) return is_not(list.first_stray, "a move or a colour");
    // Past an empty column, the colour may be the winner's.
    const std::string_view tail = line.substr(line.find_last_not_of(kWordBreaks) + 1);
    const auto is_break = [](char each) { return kColumnBreaks.find(each) != std::string_view::npos; };
    if (!word.empty() && !list.moves.empty() && std::ranges::count_if(tail, is_break) > 1) {
        return absl::InvalidArgumentError("the column after the moves is empty: give the side to move there");
    }
    if (!list.size.empty()) flags.flags.push_back({"size", list.size});
    flags.flags.push_back({"moves", absl::StrJoin(list.moves, " ")});
    return flags;
}

absl::StatusOr<CommandLine> flags_as_typed(std::string_view line) {
    if (line.find('\\') != std::string_view::npos) return is_not("\\", "allowed among flags");
    std::vector<std::string> words = boost::program_options::split_unix(
        absl::StrReplaceAll(std::string(line), {{"''", "' '"}, {"\"\"", "' '"}}));  // It drops empty words.
    ASSIGN_OR_RETURN(CommandLine flags, parse_command_line(position_flags(), words));
    if (!flags.operands.empty()) return is_not(flags.operands[0], "a flag: quote a list of cells");
    return flags;
}

// Nothing for a line that holds no position.
absl::StatusOr<std::optional<GivenPosition>> read_batch_line(std::string_view line, bool may_be_title,
                                                             const std::optional<std::string>& size) {
    if (line.size() > kMaxBatchLineBytes) return absl::OutOfRangeError("too long: the limit is 64 KiB");
    line = trim(line);
    const std::string_view text = line.substr(0, line.find('#'));
    if (next_word(text).empty()) return std::nullopt;
    if (line.starts_with("(;") || LinkScanner(line).next()) {
        ASSIGN_OR_RETURN(const Record record, read_first_record(std::string(line)));
        return final_position(record);
    }
    if (may_be_title && absl::ascii_isalpha(next_word(text)[0]) && split_list_line(text).prose() &&
        !parse_color(next_word(text)).ok()) {
        return std::nullopt;
    }
    ASSIGN_OR_RETURN(CommandLine flags, text.starts_with("--") ? flags_as_typed(text) : flags_of_list(text));
    if (!flags.has("size")) {
        if (!size) return absl::InvalidArgumentError("no size: begin the line with one, or give --size");
        flags.flags.push_back({"size", *size});
    }
    return read_position(flags);
}

absl::StatusOr<std::string> batch_text(const std::string& path) {
    ASSIGN_OR_RETURN(std::string text, path == "-" ? read_record_bytes(std::cin) : read_record_bytes(path));
    RETURN_IF_ERROR(apply_byte_order_mark(text).status());
    if (text.find('\0') != std::string::npos) return absl::InvalidArgumentError("not text");
    absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}, {"\xC2\xA0", " "}, {"\xEF\xBB\xBF", ""}}, &text);
    return text;
}

}  // namespace

absl::StatusOr<std::vector<BatchLine>> read_batch(const std::string& path,
                                                  const std::optional<std::string>& size) {
    const std::string source = path == "-" ? "stdin" : path;
    const absl::StatusOr<std::string> text = batch_text(path);
    RETURN_IF_ERROR(in_context(source, text.status()));
    std::vector<BatchLine> lines;
    int number = 0;
    for (const auto line : absl::StrSplit(*text, '\n')) {
        ++number;
        const absl::StatusOr<std::optional<GivenPosition>> given =
            read_batch_line({line.data(), line.size()}, lines.empty(), size);
        if (!given.ok()) return in_context(absl::StrCat(source, ":", number), given.status());
        if (*given) lines.push_back({number, **given});
        if (lines.size() > kMaxBatchPositions) {
            return absl::OutOfRangeError(source + ": too many positions: the limit is a million");
        }
    }
    // --split writes a lone comment once all is solved. Anything else with no position is the wrong file.
    if (lines.empty() && !trim(*text).starts_with('#'))
        return absl::InvalidArgumentError(source + " holds no position");
    return lines;
}

}  // namespace ziggurat::cli
