#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <map>
#include <span>
#include <vector>

#include "match/standings.h"
#include "storage/files.h"

namespace ziggurat::match {

// A match on disk. A game counts as played once its whole line is in games.jsonl, which happens after its
// SGF file is in place.
class Folder {
  public:
    static bool holds_match(const std::filesystem::path& path);

    // The files there that have the names of a match's, and that no match wrote.
    static std::vector<std::filesystem::path> files_in_the_way(const std::filesystem::path& path);

    // Changes nothing, so a runner may be at work there.
    static absl::StatusOr<Folder> read(const std::filesystem::path& path);

    // Takes the folder for as long as the result lives, and mends what a killed run left. A new folder is
    // made from `wanted`. An old one must have its settings and shard, or fewer games if `extend`.
    static absl::StatusOr<Folder> claim(const std::filesystem::path& path, const Manifest& wanted,
                                        bool extend);

    const Manifest& manifest() const { return manifest_; }
    const std::map<int, PlayedGame>& games() const { return games_; }  // By number.
    const Standings& standings() const { return standings_; }

    // For a claimed folder, and games that it lacks. On an error none is added.
    absl::Status add(std::span<const PlayedGame> games);
    absl::Status write_summary() const;

  private:
    Folder(std::filesystem::path path, const Manifest& manifest);

    absl::Status load_games();
    absl::Status repair();
    absl::Status append(const std::string& lines);
    std::filesystem::path sgf_path(int number) const;
    absl::Status write_sgf(const PlayedGame& game) const;

    std::filesystem::path path_;
    Manifest manifest_;
    std::map<int, PlayedGame> games_;
    Standings standings_;
    Descriptor log_;             // games.jsonl, locked.
    std::size_t log_bytes_ = 0;  // Without a last line that was cut short.
    bool log_ends_line_ = true;
};

}  // namespace ziggurat::match
