#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/base/budget.h"
#include "engine/board/position.h"

// The solver's table, in terms that do not depend on the kernel.
namespace ziggurat {

// The position is filled in, but what the record says is true of it as a Hex position in its own
// right, so it outlives any change to fill-in.
struct SolverRecord {
    Position position;
    Color mover{};
    std::optional<Color> winner{};
    std::optional<Cell> move{};  // A mover who wins without one wins with any.
    CellSet proof{};             // If there is a winner.
    // Otherwise, estimates of the work left to prove that the mover wins, and that the mover loses.
    std::uint64_t proof_number = 1;
    std::uint64_t disproof_number = 1;
    std::uint64_t work = 0;  // Nodes spent.
};

// A step that the solver would explore. The numbers are for `mover`, in the position `after`.
struct OpenMove {
    Position after;  // Filled in.
    Color mover{};
    std::optional<Cell> move{};  // None if the step only fills in more.
    std::uint64_t proof_number = 1;
    std::uint64_t disproof_number = 1;
    std::uint64_t work = 0;
};

// The solver's view of a position that it has not solved.
struct OpenNode {
    std::vector<OpenMove> moves{};  // The steps that it is focused on, the best first.
    int candidates = 0;             // The moves that are neither refuted nor inferior.
    std::uint64_t work = 0;
    // Its proof and disproof numbers, in nodes.
    std::uint64_t win_work = 0;
    std::uint64_t loss_work = 0;
};

using RecordUser = std::function<absl::Status(const SolverRecord&)>;

// Keeps solved positions and open work, for boards of any size, beyond the life of a table.
class RecordStore {
  public:
    virtual ~RecordStore() = default;

    // The record of the position, or of its half turn, turned back. A solved record comes first.
    virtual absl::StatusOr<std::optional<SolverRecord>> find(const Position& position, Color mover) = 0;

    // The records of one board, or up to `most` of those that took the most work.
    virtual absl::Status for_each(const Geometry& geometry, std::size_t most, const RecordUser& use) = 0;

    // Adds the records that `source` hands to its argument: all of them, or on any error none. A solved
    // record replaces an open record, and otherwise the record with more work stays. Two winners are an
    // error.
    virtual absl::Status add(const std::function<absl::Status(const RecordUser&)>& source) = 0;

    // How long a call waits from now on for another user of the store, before it fails as Aborted.
    virtual void set_patience(Seconds patience) = 0;
};

struct SolverStores {
    std::shared_ptr<RecordStore> book{};  // Only read. While it fails, the engine goes on without its help.
    std::vector<std::shared_ptr<RecordStore>> sources{};  // Only read.
    std::shared_ptr<RecordStore> own{};                   // Read and added to.
    std::uint64_t least_work = 100;  // Quicker proofs are found again rather than stored.
};

// Hears now and then of the solver's further nodes.
using NodeObserver = std::function<void(std::uint64_t nodes)>;

}  // namespace ziggurat
