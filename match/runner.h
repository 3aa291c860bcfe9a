#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <stop_token>
#include <string>

#include "match/folder.h"

namespace ziggurat::match {

// How a match is run. These may change from one run on a folder to the next, all but the shard.
struct RunOptions {
    std::string out{};
    Shard shard{};
    int concurrency = 1;
    Patience patience{};
    bool extend = false;
    std::string program{};  // In self-play, the path to run in place of the command's first word.
};

// Called one at a time: with no game before play starts, and then with each game once it is stored.
using Observer = std::function<void(const Folder&, const PlayedGame*)>;

// Plays the games that the folder lacks, until there are none, the SPRT is decided, or `stop`. Games in
// progress are then dropped. Cancelled means that it was stopped before it had a folder.
absl::StatusOr<Folder> run(const Settings& settings, const RunOptions& options, const std::stop_token& stop,
                           const Observer& observer);

// Whether run() would play nothing.
bool finished(const Folder& folder);

}  // namespace ziggurat::match
