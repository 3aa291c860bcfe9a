#include "cli/commands/play/game_saver.h"

#include "cli/common/output_files.h"
#include "engine/base/decode.h"
#include "engine/base/try.h"
#include "engine/records/limits.h"
#include "engine/records/reader.h"
#include "engine/records/replay.h"
#include "engine/records/words.h"
#include "storage/files.h"
#include "storage/seal.h"

namespace ziggurat::cli {
namespace {

constexpr const char* kPlayCommand = "play";

bool is_earlier_save(const std::string& bytes) { return has_intact_seal(bytes, kPlayCommand); }

// Titles, and the comments of a move list, are no part of a record.
bool is_one_bare_sgf_game(const std::string& bytes) {
    const std::string text = plain_text(bytes).value_or("");
    return trim(text).starts_with('(') && trim(text).ends_with(')') && holds_one_game(bytes);
}

}  // namespace

absl::Status save_played_game(gtp::Session& session, const CommandLine& command_line, const std::string& path,
                              bool force) {
    const Record record = record_of(session.game(), session.source());
    const bool extends_source = !session.source_path().empty() && same_file(path, session.source_path()) &&
                                keeps_all_of(session.source(), record);
    Outputs outputs(extends_source ? std::vector<std::string>() : command_line.inputs,
                    force || command_line.has("force"), "save! FILE");
    const Replaceable replaceable = extends_source ? is_one_bare_sgf_game : is_earlier_save;
    RETURN_IF_ERROR(outputs.claim(path, replaceable));
    // A user's own record stays theirs, safe from the save of another game.
    const bool theirs = extends_source && !is_earlier_save(read_file(path, kMaxRecordFileMiB).value_or(""));
    return outputs.write(path, theirs ? unsealed_sgf(record) : sealed_sgf(record, kPlayCommand), replaceable);
}

}  // namespace ziggurat::cli
