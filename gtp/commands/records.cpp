// Commands that read and write game records.

#include <filesystem>
#include <limits>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/records/limits.h"
#include "engine/records/reader.h"
#include "engine/records/replay.h"
#include "engine/records/sgf_writer.h"
#include "gtp/commands/handlers.h"
#include "storage/files.h"
#include "storage/outputs.h"

namespace ziggurat::gtp {
namespace {

absl::Status load(Session& session, const std::string& path, int moves) {
    // A pipe or a device could block for good, or eat the commands that follow.
    if (std::error_code unknown; std::filesystem::is_other(path, unknown)) {
        return absl::InvalidArgumentError("not a regular file");
    }
    ASSIGN_OR_RETURN(std::string bytes, read_file(path, kMaxRecordFileMiB));
    ASSIGN_OR_RETURN(Record record, read_first_record(std::move(bytes)));
    ASSIGN_OR_RETURN(Game game, replay(record, moves));
    session.load_game(std::move(game), std::move(record), path);
    return absl::OkStatus();
}

absl::Status save(Session& session, const std::string& path, bool force) {
    RETURN_IF_ERROR(check_writable(path));
    const Record record = record_of(session.game(), session.source());
    const bool is_source = !session.source_path().empty() && same_file(path, session.source_path());
    if (is_source && !force && !keeps_all_of(session.source(), record)) {
        return absl::FailedPreconditionError(
            "that would drop the later moves of the loaded record. Choose another name, or replace it with "
            "savesgf FILE force");
    }
    return Outputs({}, force, "savesgf FILE force").write(path, to_sgf(record), holds_one_game);
}

}  // namespace

Reply loadsgf(Session& session, const Request& request) {
    int moves = std::numeric_limits<int>::max();
    if (request.arguments.size() > 1) {
        const absl::StatusOr<int> count = parse_integer(request.arguments[1], 0, moves);
        if (!count.ok()) {
            return is_not(request.arguments[1],
                          "a number of moves: put a file name with spaces in double quotes");
        }
        moves = *count;
    }
    RETURN_IF_ERROR(in_context("cannot load file", load(session, with_home(request.arguments[0]), moves)));
    return "";
}

Reply savesgf(Session& session, const Request& request) {
    const bool force = request.arguments.size() > 1;
    if (force && lower(request.arguments[1]) != "force")
        return is_not(request.arguments[1], "the word force: put a file name with spaces in double quotes");
    RETURN_IF_ERROR(in_context("cannot save file", save(session, with_home(request.arguments[0]), force)));
    return "";
}

}  // namespace ziggurat::gtp
