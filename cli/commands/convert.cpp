// `ziggurat convert`: game records from any format that we read to one that we write.

#include <iostream>

#include "cli/common/record_input.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/records/links.h"
#include "engine/records/move_list.h"
#include "engine/records/sgf_writer.h"

namespace ziggurat::cli {
namespace {

struct Format {
    const char* name;
    absl::StatusOr<std::string> (*write)(const Record&);
    const char* ending;
};

constexpr Format kFormats[] = {
    {"sgf", [](const Record& record) -> absl::StatusOr<std::string> { return to_sgf(record); }, ""},
    {"moves", to_move_list, "\n"},
    {"hexworld", to_hexworld, "\n"},
};

absl::StatusOr<const Format*> chosen_format(const CommandLine& command_line) {
    const Setting* choice = nullptr;
    for (const Setting& flag : command_line.flags) {
        if (flag.key == "to") choice = &flag;
    }
    if (choice == nullptr) return absl::InvalidArgumentError("--to is missing: use sgf, moves or hexworld");
    for (const Format& format : kFormats) {
        if (lower(choice->value) == format.name) return &format;
    }
    return is_not(choice->value, "a format: use sgf, moves or hexworld");
}

absl::Status print(const Format& format, const Record& record) {
    ASSIGN_OR_RETURN(const std::string text, format.write(record));
    std::cout << text << format.ending;
    return absl::OkStatus();
}

}  // namespace

std::vector<Flag> convert_flags() {
    return joined({{{"to", "FORMAT", "sgf, moves (a game a line) or hexworld (links)."}, list_size_flag()},
                   record_flags()});
}

absl::StatusOr<int> convert(const CommandLine& command_line) {
    if (command_line.operands.empty()) {
        return absl::InvalidArgumentError("INPUT is missing: give a file, a link, or - for stdin");
    }
    ASSIGN_OR_RETURN(const Format* format, chosen_format(command_line));

    bool any_written = false;
    bool any_skipped = false;
    for (const std::string& operand : command_line.operands) {
        const std::string source = operand_name(operand);
        int number = 0;
        RETURN_IF_ERROR(read_record_operand(command_line, operand, [&](const absl::StatusOr<Record>& record) {
            const std::string game = "game " + command_line.last("game").value_or(absl::StrCat(++number));
            const absl::Status status =
                record.ok() ? in_context(game, print(*format, *record)) : record.status();
            if (!status.ok()) report(absl::StrCat(source, ": ", status.message()));
            (status.ok() ? any_written : any_skipped) = true;
            return std::cout.good();
        }));
    }
    if (!any_written) return kErrorExitCode;
    return any_skipped ? kSomeSkippedExitCode : 0;
}

}  // namespace ziggurat::cli
