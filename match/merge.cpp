#include "match/merge.h"

#include <absl/strings/str_format.h>

#include "engine/base/try.h"
#include "match/formats.h"

namespace ziggurat::match {
namespace {

absl::Status check_same_game(const std::string& folder, const PlayedGame& a, const PlayedGame& b) {
    if (a.moves == b.moves && a.winner == b.winner) return absl::OkStatus();
    return absl::FailedPreconditionError(
        absl::StrFormat("game %d was played twice, and went differently in %s", a.number, folder));
}

}  // namespace

absl::StatusOr<Folder> merge(std::span<const std::string> inputs, const std::string& out) {
    std::optional<Manifest> manifest;
    std::map<int, PlayedGame> games;
    for (const std::string& input : inputs) {
        ASSIGN_OR_RETURN(const Folder folder, Folder::read(input));
        if (!manifest) manifest = folder.manifest();
        if (const auto found = difference(manifest->settings, folder.manifest().settings)) {
            return absl::FailedPreconditionError(
                absl::StrFormat("%s has different settings from %s: %s", input, inputs[0], *found));
        }
        for (const auto& [number, game] : folder.games()) {
            RETURN_IF_ERROR(check_same_game(input, games.try_emplace(number, game).first->second, game));
        }
    }

    manifest->shard = {};
    ASSIGN_OR_RETURN(Folder merged, Folder::claim(out, *manifest, /*extend=*/true));
    std::vector<PlayedGame> fresh;
    for (auto& [number, game] : games) {
        if (const auto old = merged.games().find(number); old != merged.games().end()) {
            RETURN_IF_ERROR(check_same_game(out, old->second, game));
        } else {
            fresh.push_back(std::move(game));
        }
    }
    RETURN_IF_ERROR(merged.add(fresh));
    RETURN_IF_ERROR(merged.write_summary());
    return merged;
}

}  // namespace ziggurat::match
