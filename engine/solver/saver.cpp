#include "engine/solver/saver.h"

#include <algorithm>
#include <utility>

#include "engine/base/try.h"

namespace ziggurat {
namespace {

// Saving takes a twentieth of the time, or whatever it must for a gap and a slice to stay under a minute.
constexpr int kGapPerSave = 20;
constexpr Seconds kLongestGap{25};

// A lock is no reason to end a search. The next save will have all of its work.
absl::Status unless_locked(const absl::Status& status) {
    return absl::IsAborted(status) ? absl::OkStatus() : status;
}

}  // namespace

bool Saver::due() const {
    if (!running_.valid()) return steady_time() >= next_save_;
    return running_.wait_for(Seconds::zero()) != std::future_status::timeout;
}

Saver::Outcome Saver::write(RecordStore& store, std::vector<SolverRecord> records) {
    const Seconds started = steady_time();
    absl::Status status = store.add([&](const RecordUser& put) -> absl::Status {
        for (const SolverRecord& record : records) RETURN_IF_ERROR(put(record));
        return absl::OkStatus();
    });
    const Seconds ended = steady_time();
    if (!status.ok()) return {std::move(status), std::move(records), ended + kLongestGap};
    return {absl::OkStatus(), {}, ended + std::min(kGapPerSave * (ended - started), kLongestGap)};
}

absl::Status Saver::take(const Outcome& outcome) {
    unsaved_.insert(unsaved_.end(), outcome.records.begin(), outcome.records.end());
    next_save_ = outcome.next_save;
    return outcome.status;
}

absl::Status Saver::start(RecordStore& store) {
    RETURN_IF_ERROR(wait());
    if (!due()) return absl::OkStatus();
#if ZIGGURAT_THREADS
    running_ = std::async(std::launch::async, write, std::ref(store), std::exchange(unsaved_, {}));
    return absl::OkStatus();
#else
    return unless_locked(save(store));
#endif
}

absl::Status Saver::wait() {
    if (!running_.valid()) return absl::OkStatus();
    return unless_locked(take(running_.get()));
}

absl::Status Saver::save(RecordStore& store) {
    RETURN_IF_ERROR(wait());
    return take(write(store, std::exchange(unsaved_, {})));
}

}  // namespace ziggurat
