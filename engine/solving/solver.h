#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/database/database.h"
#include "engine/kernel/kernel.h"
#include "engine/support/budget.h"

namespace ziggurat {

struct SolverSettings {
    Rules rules{};
    int threads = 1;
    std::size_t memory_bytes = std::size_t{64} << 20;
    std::optional<std::string> database{};  // To read and to add to.
    std::vector<std::string> sources{};     // Databases to read only.
    std::uint32_t least_work = 100;         // Quicker proofs are found again rather than stored.
    LockWaiter waiter = wait_ten_minutes;
};

// Solves for as long as it takes: searches in slices, and between them reports and saves.
class Solver {
  public:
    // Hears of the nodes of each slice.
    using Observer = std::function<void(std::uint64_t nodes)>;

    static absl::StatusOr<Solver> open(const SolverSettings& settings, Observer observe = nullptr);

    const SolverSettings& settings() const { return settings_; }
    const Observer& observer() const { return observe_; }

    // The kernel for a board, with what the databases hold for it. It replaces that of another board.
    absl::StatusOr<Kernel*> kernel_for(const Geometry& geometry);

    // Charges the budget. With one thread, the result does not depend on the clock unless it takes seconds.
    absl::StatusOr<Solution> solve(const Position& position, Color mover, Budget& budget);

    // What the table or a database holds for the position, or for a winning move from it if `ahead`.
    absl::StatusOr<Solution> recall(const Position& position, Color mover, bool ahead);

    // Has an answer stored at the next save, however little work it took.
    void keep(const Position& position, Color mover, const Solution& solution);

    // Makes the next position's search independent of the last, unless there are databases to remember.
    void start_afresh();

    // Writes what is new to the database. solve() does so often enough that a kill costs under a minute.
    absl::Status save();

  private:
    Solver(SolverSettings settings, Observer observe)
        : settings_(std::move(settings)), observe_(std::move(observe)) {}

    absl::Status for_each_unsaved(const RecordUser& use);
    absl::Status save_if_due();

    SolverSettings settings_;
    Observer observe_;
    std::vector<Database> databases_;  // The one to write comes last.
    Geometry geometry_{1};
    std::unique_ptr<Kernel> kernel_;
    std::vector<std::uint64_t> saved_;  // Sorted fingerprints of the table's records at the last save.
    std::vector<SolverRecord> answers_;
    Seconds next_save_{};
};

// Nash's argument: on an empty square board the mover wins, since a winning strategy for the second player
// could be stolen. It names no move.
inline bool mover_wins_by_stealing(const Position& position) {
    return position.geometry().square() && position.occupied().empty();
}

}  // namespace ziggurat
