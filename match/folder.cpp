#include "match/folder.h"

#include <absl/strings/match.h>
#include <absl/strings/str_format.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "match/formats.h"
#include "match/sgf.h"
#include "storage/files.h"

namespace ziggurat::match {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestFile = "match.json";
constexpr const char* kGamesFile = "games.jsonl";
constexpr const char* kSummaryFile = "summary.json";
constexpr const char* kSgfFolder = "sgf";

absl::Status refusal(const fs::path& path, const std::string& cause) {
    return absl::FailedPreconditionError(path.string() + " " + cause);
}

std::string sgf_name(int number) { return absl::StrFormat("%06d.sgf", number); }

bool has_content(const fs::path& path) {
    std::error_code error;
    return fs::file_size(path, error) > 0 && !error;
}

absl::StatusOr<std::string> read_text(const fs::path& path) {
    constexpr std::size_t kMaxMib = 1 << 16;
    absl::StatusOr<std::string> text = read_file(path, kMaxMib);
    RETURN_IF_ERROR(in_context(path, text.status()));
    return text;
}

absl::StatusOr<Manifest> read_manifest(const fs::path& folder) {
    ASSIGN_OR_RETURN(const std::string text, read_text(folder / kManifestFile));
    absl::StatusOr<Manifest> manifest = parse_manifest(text);
    RETURN_IF_ERROR(in_context(folder / kManifestFile, manifest.status()));
    return manifest;
}

// The system drops the lock however its holder ends.
absl::StatusOr<Descriptor> lock_log(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) return absl::InternalError(folder.string() + ": " + error.message());
    Descriptor log(open((folder / kGamesFile).c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (log.get() >= 0 && flock(log.get(), LOCK_EX | LOCK_NB) == 0) return log;
    if (errno == EWOULDBLOCK) return refusal(folder, "is in use by another runner");
    return system_error(folder / kGamesFile);
}

absl::Status check_same_match(const fs::path& path, Manifest stored, const Manifest& wanted, bool extend) {
    const int stored_games = std::exchange(stored.settings.games, wanted.settings.games);
    if (const std::optional<std::string> found = difference(stored.settings, wanted.settings)) {
        return refusal(path, "holds a match with different settings: " + *found);
    }
    if (stored.shard != wanted.shard) {
        return refusal(path,
                       absl::StrFormat("holds shard %d/%d: each shard, and their merge, needs its own folder",
                                       stored.shard.index, stored.shard.count));
    }
    if (stored_games == wanted.settings.games) return absl::OkStatus();
    // A round of single games would be numbered differently once they had become pairs.
    const bool can_grow = stored_games < wanted.settings.games &&
                          (stored_games % 2 == 0 || Schedule(stored.settings).pairings().size() == 1);
    if (can_grow && extend) return absl::OkStatus();
    return refusal(path, absl::StrFormat(
                             "holds a match with different settings: games is %d there and %d here%s",
                             stored_games, wanted.settings.games, can_grow ? " (--extend allows that)" : ""));
}

// An Internal error is no engine's fault.
absl::Status save_file(const std::string& path, std::string_view text, Flush flush) {
    const absl::Status status = in_context(path, write_file(path, text, flush));
    return status.ok() ? status : absl::InternalError(status.message());
}

}  // namespace

Folder::Folder(fs::path path, const Manifest& manifest)
    : path_(std::move(path)), manifest_(manifest), standings_(manifest.settings) {}

bool Folder::holds_match(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path / kManifestFile, ignored);
}

std::vector<fs::path> Folder::files_in_the_way(const fs::path& path) {
    const absl::StatusOr<Folder> folder = read(path);
    if (!folder.ok() && holds_match(path)) return {};  // Such a folder will be refused as it is.
    std::vector<fs::path> files;
    if (!folder.ok() && has_content(path / kSummaryFile)) files.push_back(path / kSummaryFile);
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(path / kSgfFolder, absent)) {
        const fs::path& file = entry.path();
        const int number = parse_integer(file.stem().string(), 1, INT32_MAX).value_or(0);
        if (file.filename() != sgf_name(number) || (folder.ok() && folder->games().contains(number)))
            continue;
        // A killed run may have written a game's file and not its line.
        const std::string text = folder.ok() ? read_text(file).value_or("") : "";
        if (!absl::StrContains(text, "AP[ziggurat:") ||
            !absl::StrContains(text, absl::StrCat("RO[", number, "]")))
            files.push_back(file);
    }
    return files;
}

absl::StatusOr<Folder> Folder::read(const fs::path& path) {
    if (!holds_match(path))
        return refusal(path, absl::StrCat("is not a match folder: it has no ", kManifestFile));
    ASSIGN_OR_RETURN(const Manifest manifest, read_manifest(path));
    Folder folder(path, manifest);
    RETURN_IF_ERROR(folder.load_games());
    return folder;
}

absl::StatusOr<Folder> Folder::claim(const fs::path& path, const Manifest& wanted, bool extend) {
    ASSIGN_OR_RETURN(Descriptor log, lock_log(path));
    Manifest manifest = wanted;
    bool manifest_is_new = true;
    if (holds_match(path)) {
        ASSIGN_OR_RETURN(const Manifest stored, read_manifest(path));
        RETURN_IF_ERROR(check_same_match(path, stored, wanted, extend));
        manifest.players = stored.players;
        manifest_is_new = stored.settings.games != wanted.settings.games;
    } else if (has_content(path / kGamesFile)) {
        return refusal(path, absl::StrCat("has a ", kGamesFile, " but no ", kManifestFile));
    }

    // Read back, so that names are as a later run will find them: in valid UTF-8.
    ASSIGN_OR_RETURN(manifest, parse_manifest(manifest_text(manifest)));
    Folder folder(path, manifest);
    folder.log_ = std::move(log);
    RETURN_IF_ERROR(folder.load_games());
    if (manifest_is_new)
        RETURN_IF_ERROR(save_file(path / kManifestFile, manifest_text(manifest), Flush::Yes));
    RETURN_IF_ERROR(folder.repair());
    return folder;
}

absl::Status Folder::add(std::span<const PlayedGame> games) {
    std::string lines;
    absl::Status status;
    for (const PlayedGame& game : games) {
        if (status.ok()) status = write_sgf(game);
        lines += game_line(manifest_, game);
    }
    unlink((path_ / kSummaryFile).c_str());  // The summary would be out of date.
    if (status.ok()) status = append(lines);
    for (const PlayedGame& game : games) {
        if (status.ok()) {
            games_.emplace(game.number, game);
            standings_.add(game);
        } else {
            unlink(sgf_path(game.number).c_str());
        }
    }
    return status;
}

absl::Status Folder::write_summary() const {
    return save_file(path_ / kSummaryFile, summary_text(manifest_, standings_), Flush::No);
}

absl::Status Folder::load_games() {
    const fs::path file = path_ / kGamesFile;
    ASSIGN_OR_RETURN(const std::string text, read_text(file));
    const int scheduled = Schedule(manifest_.settings).games();
    for (int line_number = 1; log_bytes_ < text.size(); ++line_number) {
        const std::size_t end = std::min(text.find('\n', log_bytes_), text.size() - 1) + 1;
        const std::string_view line = std::string_view(text).substr(log_bytes_, end - log_bytes_);
        if (line.find_first_not_of(" \t\r\n") != std::string::npos) {
            absl::StatusOr<PlayedGame> game = parse_game_line(line);
            if (!game.ok() && !line.ends_with('\n')) break;  // Its writer was killed.
            if (game.ok() && (game->number > scheduled || games_.contains(game->number))) {
                game = absl::InvalidArgumentError(absl::StrCat("game ", game->number, " is one too many"));
            }
            RETURN_IF_ERROR(in_context(absl::StrCat(file.string(), ":", line_number), game.status()));
            standings_.add(*game);
            games_.emplace(game->number, *game);
        }
        log_bytes_ = end;
        log_ends_line_ = line.ends_with('\n');
    }
    return absl::OkStatus();
}

absl::Status Folder::repair() {
    if (ftruncate(log_.get(), static_cast<off_t>(log_bytes_)) != 0) return system_error(path_ / kGamesFile);
    if (!log_ends_line_) RETURN_IF_ERROR(append("\n"));
    std::error_code ignored;  // Writing a file there will tell.
    fs::create_directory(path_ / kSgfFolder, ignored);
    // SGF files are not flushed, since this can make them again after a power cut.
    for (const auto& [number, game] : games_) {
        if (!has_content(sgf_path(number))) RETURN_IF_ERROR(write_sgf(game));
    }
    return absl::OkStatus();
}

absl::Status Folder::append(const std::string& lines) {
    if (write_all(log_, lines) && fsync(log_.get()) == 0) {
        log_bytes_ += lines.size();
        return absl::OkStatus();
    }
    absl::Status error = system_error(path_ / kGamesFile);
    [[maybe_unused]] const int left_to_next_run = ftruncate(log_.get(), static_cast<off_t>(log_bytes_));
    return error;
}

fs::path Folder::sgf_path(int number) const { return path_ / kSgfFolder / sgf_name(number); }

absl::Status Folder::write_sgf(const PlayedGame& game) const {
    return save_file(sgf_path(game.number), sgf_text(manifest_, game), Flush::No);
}

}  // namespace ziggurat::match
