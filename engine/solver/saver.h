#pragma once

#include <absl/status/status.h>

#include <future>
#include <vector>

#include "engine/types/solver_record.h"

namespace ziggurat {

// Carries records to a store. Those of a save that fails wait for the next.
class Saver {
  public:
    void add(const SolverRecord& record) { unsaved_.push_back(record); }

    // Whether the last save is over, and long enough ago that saving takes a small share of the time.
    bool due() const;

    // Begins a save on another thread. Until wait(), nothing else may use the store.
    absl::Status start(RecordStore& store);

    // For the save that was started, if any. A lock that it could not get is no error.
    absl::Status wait();

    absl::Status save(RecordStore& store);

  private:
    struct Outcome {
        absl::Status status;
        std::vector<SolverRecord> records;
        Seconds next_save;
    };

    static Outcome write(RecordStore& store, std::vector<SolverRecord> records);
    absl::Status take(const Outcome& outcome);

    std::vector<SolverRecord> unsaved_;
    Seconds next_save_{};
    std::future<Outcome> running_;
};

}  // namespace ziggurat
