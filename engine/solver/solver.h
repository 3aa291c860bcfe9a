#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/kernel/kernel.h"
#include "engine/solver/saver.h"

namespace ziggurat {

// The solver's one front end, and the owner of the kernel. It tries the pairing of an unequal board, the
// stores and the table, and then searches on all threads. Every error is that of a store other than the book.
class Solver {
  public:
    explicit Solver(EngineSettings settings) : settings_(std::move(settings)) {}

    const EngineSettings& settings() const { return settings_; }

    // A change to anything that the kernel was made with empties the tables, and so do other stores.
    void configure(const EngineSettings& settings);
    void use_stores(SolverStores stores);

    bool has_stores() const { return stores_.book || !databases().empty(); }
    bool best_first() const;

    void set_observer(NodeObserver observer) { observer_ = std::move(observer); }
    const NodeObserver& observer() const { return observer_; }

    // Replaces the kernel of another board. This alone reads no store.
    Kernel& kernel_for(const Geometry& geometry);
    std::optional<Geometry> board() const { return kernel_ ? std::optional(geometry_) : std::nullopt; }

    // Puts the stores' records for the board in the table. Off the clock, it waits a little for a busy book.
    enum class Clock : bool { Off, Running };
    absl::Status prepare(const Geometry& geometry, Clock clock = Clock::Running);

    // Whether prepare() has run since clear(), as it does for all work at full strength.
    bool prepared() const { return prepared_; }

    // Null unless it has records for the prepared board.
    RecordStore* book() const { return book_has_board_.value_or(false) ? stores_.book.get() : nullptr; }

    // What the pairing or a store says of the position, or of a winning move from it if `ahead`.
    absl::StatusOr<Solution> consult(const Position& position, Color mover, bool ahead = true);

    // The same, or else what the table holds.
    absl::StatusOr<Solution> recall(const Position& position, Color mover, bool ahead = true);

    // A win comes with its move. With one thread, the result does not depend on the clock unless it takes
    // seconds.
    absl::StatusOr<Solution> search(const Position& position, Color mover, const Limits& limits,
                                    const SolverWatcher& watcher = {});

    // This expands no more than the positions along one line.
    absl::StatusOr<SolverProgress> progress(const Position& position, Color mover);

    // These two fall back on Nash's argument.
    absl::StatusOr<Solution> solve(const Position& position, Color mover, const Limits& limits,
                                   const SolverWatcher& watcher = {});
    absl::StatusOr<MoveMap> solve_all_moves(const Position& position, Color mover, const Limits& limits,
                                            Turns turns = Turns::IfLimited,
                                            const SolverWatcher& watcher = {});

    // Has an answer stored at the next save, however little work it took.
    void keep(const Position& position, Color mover, const Solution& solution);

    // Writes what is new to its own store. search() does so often enough that a kill costs under a minute.
    absl::Status save();

    // Empties the tables, with any work that is not saved.
    void clear();

  private:
    std::vector<RecordStore*> databases() const;
    void empty_journal();
    absl::Status save_if_due();
    void drop_kernel();
    void forget_stores();

    EngineSettings settings_;
    SolverStores stores_;
    NodeObserver observer_;
    Geometry geometry_{1};
    std::unique_ptr<Kernel> kernel_;
    bool prepared_ = false;
    bool loaded_ = false;                 // Whether the table has the records of databases().
    std::optional<bool> book_has_board_;  // Nothing while the table lacks the book's records.
    Saver saver_;
};

}  // namespace ziggurat
