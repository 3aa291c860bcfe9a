#pragma once

#include <absl/status/statusor.h>
#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <vector>

#include "cli/common/engine_flags.h"
#include "engine/api/review/stage.h"

namespace ziggurat::cli {

// Finished reviews, a file each, so that a run that was killed, or a collection that has grown, costs only
// the games that are new. A file holds moves and no names. Any thread may use it.
class ReviewCache {
  public:
    // Reviews by other weights, limits or settings are never found.
    static absl::StatusOr<ReviewCache> open(const CommandLine& command_line, const Analysts& analysts);

    std::optional<nlohmann::json> find(const std::vector<Stage>& stages) const;
    absl::Status keep(const std::vector<Stage>& stages, const nlohmann::json& findings) const;

  private:
    std::string key_of(const std::vector<Stage>& stages) const;
    std::string path_of(const std::string& key) const;

    std::string folder_;
    std::string settings_;
};

}  // namespace ziggurat::cli
