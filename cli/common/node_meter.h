#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <mutex>
#include <string>

#include "cli/common/progress.h"

namespace ziggurat::cli {

// Shows the solver's nodes so far, once a run has proved long.
class NodeMeter {
  public:
    explicit NodeMeter(std::size_t positions);

    void add(std::uint64_t nodes);

    // Has this shown after the nodes, from the next add() until the task is done.
    void note(const std::string& text);

    // From any thread.
    void remark(const std::string& text);

    // Counts a task as done, and prints its answer clear of the progress line.
    absl::Status finish(const std::string& text);

  private:
    std::mutex mutex_;
    Progress progress_;
    std::string note_;
    Seconds started_;
    Seconds next_update_;
    std::uint64_t nodes_ = 0;
    int done_ = 0;
};

}  // namespace ziggurat::cli
