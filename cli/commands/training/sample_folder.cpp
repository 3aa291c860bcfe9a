#include "cli/commands/training/sample_folder.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "engine/api/training/sample_file.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/board/notation.h"
#include "match/folder.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

std::string samples_in(const std::string& folder) { return std::filesystem::path(folder) / "games.samples"; }

std::string flags_in(const std::string& folder) { return std::filesystem::path(folder) / ".games.flags"; }

// A lesson is the value, the move's value, the surprise, and then cells with their chances.
absl::StatusOr<TrainingSample> sample_of_lesson(const Geometry& board, const std::string& lesson) {
    const std::vector<std::string> words = absl::StrSplit(lesson, ' ', absl::SkipEmpty());
    TrainingSample sample;
    bool sound = words.size() >= 3 && words.size() % 2 == 1 && absl::SimpleAtof(words[0], &sample.value) &&
                 absl::SimpleAtof(words[1], &sample.move_value) && absl::SimpleAtof(words[2], &sample.weight);
    for (std::size_t i = 3; sound && i < words.size(); i += 2) {
        ASSIGN_OR_RETURN(const Cell cell, parse_cell(board, words[i]));
        sound = absl::SimpleAtod(words[i + 1], &sample.policy.emplace_back(CellScore{cell}).score);
    }
    if (!sound) return is_not(lesson, "a lesson");
    sample.weight = std::clamp(sample.weight, 0.2F, 1.5F);
    return sample;
}

// A game without lessons teaches its own moves and result.
absl::StatusOr<TrainingGame> as_training_game(const match::PlayedGame& played) {
    const Geometry& board = played.opening.geometry;
    if (!board.square()) return absl::InvalidArgumentError("only square boards can be learned from");
    TrainingGame game{.number = static_cast<std::uint32_t>(played.number),
                      .side = board.rows(),
                      .opening = static_cast<int>(played.opening.moves.size()),
                      .winner = played.winner};
    for (const Move move : played.moves) {
        if (move.kind() != Move::Kind::Stone)
            return absl::InvalidArgumentError("a game with a swap or a pass cannot be learned from");
        const float won = mover_after(game.moves.size()) == game.winner ? 1 : 0;
        if (played.lessons.empty() && std::ssize(game.moves) >= game.opening)
            game.samples.push_back({won, won, 1, {{move.cell(), 1}}});
        game.moves.push_back(move.cell());
    }
    for (const std::string& lesson : played.lessons) {
        ASSIGN_OR_RETURN(game.samples.emplace_back(), sample_of_lesson(board, lesson));
    }
    RETURN_IF_ERROR(parse_frame(to_frame(game)).status());
    game.chain = winning_chain(game);
    return game;
}

absl::Status read_match(const std::string& path, const std::function<absl::Status(std::string_view)>& use) {
    ASSIGN_OR_RETURN(const match::Folder folder, match::Folder::read(path));
    for (const auto& [number, played] : folder.games()) {
        const absl::StatusOr<TrainingGame> game = as_training_game(played);
        RETURN_IF_ERROR(in_context(absl::StrCat(path, ": game ", number), game.status()));
        RETURN_IF_ERROR(use(to_frame(*game)));
    }
    return absl::OkStatus();
}

}  // namespace

bool SampleFolder::is_one(const std::string& path) {
    std::error_code unknown;
    return std::filesystem::exists(samples_in(path), unknown);
}

absl::Status SampleFolder::read(const std::string& path,
                                const std::function<absl::Status(std::string_view)>& use) {
    if (!is_one(path) && match::Folder::holds_match(path)) return read_match(path, use);
    const auto read_frames = [&]() -> absl::Status {
        ASSIGN_OR_RETURN(const std::string bytes, read_file(samples_in(path), kMaxSamplesMiB));
        ASSIGN_OR_RETURN(const std::vector<std::string_view> frames, split_frames(bytes));
        for (const std::string_view frame : frames) RETURN_IF_ERROR(use(frame));
        return absl::OkStatus();
    };
    return in_context(samples_in(path), read_frames());
}

std::string SampleFolder::flags_of(const std::string& path) {
    return read_file(flags_in(path), 1).value_or("");
}

absl::StatusOr<SampleFolder> SampleFolder::claim(const std::string& path, const std::string& flags) {
    if (!is_one(path) && match::Folder::holds_match(path))
        return absl::FailedPreconditionError(path + " holds a match. Choose another folder");
    RETURN_IF_ERROR(in_context(path, make_folder(path)));
    SampleFolder folder;
    folder.file_ = samples_in(path);
    folder.descriptor_ =
        Descriptor(open(folder.file_.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (folder.descriptor_.get() < 0) return system_error(folder.file_);
    if (flock(folder.descriptor_.get(), LOCK_EX | LOCK_NB) != 0)
        return absl::FailedPreconditionError(path + " is in use by another run");

    std::size_t whole_bytes = 0;
    RETURN_IF_ERROR(read(path, [&](std::string_view frame) -> absl::Status {
        ASSIGN_OR_RETURN(const TrainingGame game, parse_frame(frame));
        folder.numbers_.insert(game.number);
        whole_bytes += frame.size();
        return absl::OkStatus();
    }));
    if (const std::string begun = flags_of(path); whole_bytes > 0 && !begun.empty() && begun != flags)
        return absl::FailedPreconditionError(absl::StrCat(path, " was begun with other flags: ", begun));
    if (!flags.empty()) RETURN_IF_ERROR(in_context(flags_in(path), write_file(flags_in(path), flags)));
    const std::string header = sample_file_header();
    const bool mended =
        ftruncate(folder.descriptor_.get(),
                  static_cast<off_t>(whole_bytes > 0 ? header.size() + whole_bytes : 0)) == 0 &&
        (whole_bytes > 0 || write_all(folder.descriptor_, header));
    if (!mended) return system_error(folder.file_);
    return folder;
}

absl::Status SampleFolder::add(std::string_view frame) {
    ASSIGN_OR_RETURN(const TrainingGame game, parse_frame(frame));
    if (!numbers_.insert(game.number).second || write_all(descriptor_, frame)) return absl::OkStatus();
    return system_error(file_);
}

}  // namespace ziggurat::cli
