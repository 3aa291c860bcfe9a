#include "engine/solver/solver.h"

#include <algorithm>
#include <utility>

#include "engine/base/try.h"
#include "engine/solver/all_moves.h"
#include "engine/solver/look_up.h"
#include "engine/solver/parallel.h"
#include "engine/solver/progress.h"
#include "engine/strategy/pairing.h"

namespace ziggurat {
namespace {

// A search that is watched or saved runs in slices. They are counted in nodes, which repeat, and double until
// the clock ends them instead. Each starts from the root, and in a small table must find its way again, so
// they lengthen as the run does.
constexpr std::uint64_t kFirstSliceNodes = 256;
constexpr std::uint64_t kLargestSliceNodes = std::uint64_t{1} << 40;
constexpr Seconds kShortSlice{5};
constexpr Seconds kLongSlice{25};
constexpr Seconds kWatchedSlice{0.3};
constexpr Seconds kQuietStart{1.5};  // Under an observer, a watcher keeps to its slices and waits this long.

// How long to wait for a book that another process is writing.
constexpr Seconds kPatienceOnTheClock{0.005};
constexpr Seconds kPatienceOffTheClock{1};

constexpr int kLargestEmptyBoardSearched = 8;  // Unless a limit is given.

KernelConfig kernel_config(const EngineSettings& settings, const Geometry& geometry) {
    Rules rules = settings.rules;
    if (settings.evaluator == EvaluatorKind::Circuit) rules.network_order = false;
    return {.geometry = geometry,
            .rules = rules,
            .threads = ZIGGURAT_THREADS ? settings.threads : 1,
            .memory_bytes = settings.memory_bytes(),
            .evaluator = settings.evaluator,
            .network = settings.network,
            .search = settings.search,
            .tuning = settings.tuning};
}

// Nash's argument: on an empty square board the mover wins, since a winning strategy for the second player
// could be stolen.
bool mover_wins_by_stealing(const Position& position) {
    return position.geometry().square() && position.occupied().empty();
}

void apply_stealing(const Position& position, Color mover, Solution& solution) {
    if (solution.move || !mover_wins_by_stealing(position)) return;
    solution.winner = mover;
    solution.proof = position.empty_cells();
    solution.by_stealing = true;
}

}  // namespace

void Solver::configure(const EngineSettings& settings) {
    if (kernel_config(settings, geometry_) != kernel_config(settings_, geometry_)) drop_kernel();
    settings_ = settings;
}

void Solver::use_stores(SolverStores stores) {
    drop_kernel();
    stores_ = std::move(stores);
    saver_ = {};
    if (stores_.book) stores_.book->set_patience(kPatienceOnTheClock);
}

bool Solver::best_first() const { return kernel_config(settings_, geometry_).best_first(); }

// The sources, and then the solver's own store.
std::vector<RecordStore*> Solver::databases() const {
    std::vector<RecordStore*> all;
    for (const auto& source : stores_.sources) all.push_back(source.get());
    if (stores_.own) all.push_back(stores_.own.get());
    return all;
}

void Solver::drop_kernel() {
    save().IgnoreError();  // Callers who need to know have saved already.
    kernel_.reset();
    forget_stores();
}

void Solver::clear() {
    if (kernel_) kernel_->clear();
    prepared_ = false;
    forget_stores();
}

// The table no longer has their records.
void Solver::forget_stores() {
    loaded_ = false;
    book_has_board_.reset();
}

Kernel& Solver::kernel_for(const Geometry& geometry) {
    if (board() == geometry) return *kernel_;
    drop_kernel();  // First, so that two sets of tables never exist at once.
    geometry_ = geometry;
    kernel_ = make_kernel(kernel_config(settings_, geometry));
    if (stores_.own) kernel_->keep_journal(stores_.least_work);
    return *kernel_;
}

absl::Status Solver::prepare(const Geometry& geometry, Clock clock) {
    if (board() != geometry) {
        RETURN_IF_ERROR(save());
        kernel_.reset();
    }
    Kernel& kernel = kernel_for(geometry);
    prepared_ = true;
    if (stores_.book && !book_has_board_) {
        if (clock == Clock::Off) stores_.book->set_patience(kPatienceOffTheClock);
        if (const absl::StatusOr<bool> any = load_records(*stores_.book, geometry, kernel); any.ok())
            book_has_board_ = *any;
        stores_.book->set_patience(kPatienceOnTheClock);
    }
    if (loaded_) return absl::OkStatus();
    for (RecordStore* database : databases())
        RETURN_IF_ERROR(load_records(*database, geometry, kernel).status());
    loaded_ = true;
    return absl::OkStatus();
}

absl::StatusOr<Solution> Solver::consult(const Position& position, Color mover, bool ahead) {
    RETURN_IF_ERROR(prepare(position.geometry()));
    if (const Solution paired = solve_by_pairing(position, mover); paired.winner) return paired;
    const auto look = ahead ? look_ahead : look_up;
    for (RecordStore* database : databases()) {
        ASSIGN_OR_RETURN(const Solution known, look(*database, *kernel_, position, mover));
        if (known.winner) return known;
    }
    return book() != nullptr ? look(*book(), *kernel_, position, mover).value_or(Solution{}) : Solution{};
}

absl::StatusOr<Solution> Solver::recall(const Position& position, Color mover, bool ahead) {
    ASSIGN_OR_RETURN(const Solution known, consult(position, mover, ahead));
    return known.winner ? known : kernel_->searcher(0).recall(position, mover);
}

absl::StatusOr<Solution> Solver::search(const Position& position, Color mover, const Limits& limits,
                                        const SolverWatcher& watcher) {
    Budget budget(limits);
    ASSIGN_OR_RETURN(Solution solution, recall(position, mover));
    const auto tell = [&] {
        if (watcher && (!observer_ || budget.elapsed() >= kQuietStart))
            watcher(progress_of(kernel_->searcher(0), position, mover, solution));
    };
    for (std::uint64_t nodes = kFirstSliceNodes; !solution.winner && !budget.exhausted();) {
        Limits slice = budget.share();
        if (watcher && !observer_) slice = slice.at_most(kWatchedSlice + budget.elapsed() / 20);
        if (observer_ || stores_.own)
            slice = slice.at_most(nodes).at_most(std::clamp(budget.elapsed() / 4, kShortSlice, kLongSlice));
        nodes = std::min(2 * nodes, kLargestSliceNodes);
        solution = solve_together(*kernel_, position, mover, slice);
        const std::uint64_t searched = std::exchange(solution.nodes, budget.nodes());
        const bool ended = solution.winner || budget.exhausted();
        if (!ended) tell();
        if (observer_) observer_(searched);
        if (ended) break;
        RETURN_IF_ERROR(save_if_due());
    }
    if (solution.winner) tell();
    keep(position, mover, solution);
    // A failed save must not cost the answer. Its records wait for the next, and save() tells how that goes.
    save_if_due().IgnoreError();
    saver_.wait().IgnoreError();
    return solution;
}

absl::StatusOr<SolverProgress> Solver::progress(const Position& position, Color mover) {
    ASSIGN_OR_RETURN(const Solution known, recall(position, mover));
    return progress_of(kernel_->searcher(0), position, mover, known);
}

absl::StatusOr<Solution> Solver::solve(const Position& position, Color mover, const Limits& limits,
                                       const SolverWatcher& watcher) {
    const bool endless = mover_wins_by_stealing(position) &&
                         position.geometry().rows() > kLargestEmptyBoardSearched && !Budget(limits).limited();
    ASSIGN_OR_RETURN(Solution solution,
                     search(position, mover, endless ? Limits{.nodes = 0} : limits, watcher));
    apply_stealing(position, mover, solution);
    return solution;
}

absl::StatusOr<MoveMap> Solver::solve_all_moves(const Position& position, Color mover, const Limits& limits,
                                                Turns turns, const SolverWatcher& watcher) {
    Budget budget(limits);
    const PositionSolver solver = [&](const Position& asked, Color turn, const Limits& share) {
        return search(asked, turn, share);
    };
    const bool may_end_early = budget.limited() || turns == Turns::Always;
    ASSIGN_OR_RETURN(MoveMap map, map_moves(solver, position, mover, budget, may_end_early, watcher));
    keep(position, mover, map.solution);
    apply_stealing(position, mover, map.solution);
    return map;
}

void Solver::keep(const Position& position, Color mover, const Solution& solution) {
    if (!stores_.own || !solution.winner) return;
    saver_.add({.position = position,
                .mover = mover,
                .winner = solution.winner,
                .move = solution.move,
                .proof = solution.proof,
                .work = solution.work});
}

void Solver::empty_journal() {
    for (const SolverRecord& record : kernel_->take_journal()) saver_.add(record);
}

absl::Status Solver::save() {
    if (!stores_.own || !loaded_ || !kernel_) return absl::OkStatus();
    empty_journal();
    return saver_.save(*stores_.own);
}

// The search goes on meanwhile.
absl::Status Solver::save_if_due() {
    if (!stores_.own || !saver_.due()) return absl::OkStatus();
    empty_journal();
    return saver_.start(*stores_.own);
}

}  // namespace ziggurat
