#include "engine/solving/solver.h"

#include <algorithm>
#include <utility>

#include "engine/clock/game_clock.h"
#include "engine/player/book.h"
#include "engine/player/crossing.h"
#include "engine/player/thinking.h"
#include "engine/text/try.h"

namespace ziggurat {
namespace {

// Slices are counted in nodes, which repeat, and double until the clock ends them instead. Each starts
// from the root, and in a small table must find its way again, so they lengthen as the run does.
constexpr std::uint64_t kFirstSliceNodes = 256;
constexpr std::uint64_t kLargestSliceNodes = std::uint64_t{1} << 40;
constexpr Seconds kShortSlice{5};
constexpr Seconds kLongSlice{25};

// Saving takes a twentieth of the time, or whatever it must for a gap and a slice to stay under a minute.
constexpr int kGapPerSave = 20;
constexpr Seconds kLongestGap{25};

// Two records that share one would cost the second its save, and nothing worse.
std::uint64_t fingerprint(const SolverRecord& record) {
    std::uint64_t state = 0;
    const auto mix = [&](std::uint64_t word) {
        state = (state ^ word) * 0x9e3779b97f4a7c15;
        state ^= state >> 32;
    };
    for (const Color color : kColors) {
        for (int i = 0; 64 * i < record.position.geometry().cell_count(); ++i) {
            mix(record.position.stones(color).word(i));
        }
    }
    mix(static_cast<std::uint64_t>(record.mover));
    mix(record.winner ? UINT64_MAX : record.work);
    return state;
}

}  // namespace

absl::StatusOr<Solver> Solver::open(const SolverSettings& settings, Observer observe) {
    Solver solver(settings, std::move(observe));
    // The sources first, so that a mistake in them leaves no new file.
    for (const std::string& path : settings.sources) {
        ASSIGN_OR_RETURN(Database source, Database::open(path, Database::Access::Read, settings.waiter));
        solver.databases_.push_back(std::move(source));
    }
    if (settings.database) {
        ASSIGN_OR_RETURN(Database own,
                         Database::open(*settings.database, Database::Access::Write, settings.waiter));
        solver.databases_.push_back(std::move(own));
    }
    return solver;
}

absl::StatusOr<Kernel*> Solver::kernel_for(const Geometry& geometry) {
    if (kernel_ && geometry == geometry_) return kernel_.get();
    RETURN_IF_ERROR(save());
    kernel_.reset();  // First, so that two sets of tables never exist at once.
    saved_.clear();
    geometry_ = geometry;
    kernel_ = make_kernel({.geometry = geometry,
                           .rules = settings_.rules,
                           .threads = settings_.threads,
                           .memory_bytes = settings_.memory_bytes});
    for (Database& database : databases_)
        RETURN_IF_ERROR(load_records(database, geometry, *kernel_).status());
    if (settings_.database) {
        RETURN_IF_ERROR(for_each_unsaved([](const SolverRecord&) { return absl::OkStatus(); }));
    }
    return kernel_.get();
}

absl::StatusOr<Solution> Solver::recall(const Position& position, Color mover, bool ahead) {
    ASSIGN_OR_RETURN(Kernel* const kernel, kernel_for(position.geometry()));
    if (const Solution paired = solve_by_pairing(position, mover); paired.winner) return paired;
    for (Database& database : databases_) {
        ASSIGN_OR_RETURN(const Solution known,
                         (ahead ? look_ahead : look_up)(database, *kernel, position, mover));
        if (known.winner) return known;
    }
    return kernel->worker(0).recall(position, mover);
}

absl::StatusOr<Solution> Solver::solve(const Position& position, Color mover, Budget& budget) {
    ASSIGN_OR_RETURN(Solution solution, recall(position, mover, /*ahead=*/true));
    const Seconds started = steady_time();
    std::uint64_t nodes = 0;
    for (std::uint64_t slice = kFirstSliceNodes; !solution.winner && !budget.exhausted();) {
        const Seconds time = std::clamp((steady_time() - started) / 4, kShortSlice, kLongSlice);
        const Limits limits = budget.share(1).at_most(slice).at_most(time);
        solution = solve_together(*kernel_, position, mover, limits);
        budget.charge(solution.nodes);
        nodes += solution.nodes;
        slice = std::min(2 * slice, kLargestSliceNodes);
        if (observe_) observe_(solution.nodes);
        if (!solution.winner) RETURN_IF_ERROR(save_if_due());
    }
    solution.nodes = nodes;
    keep(position, mover, solution);
    RETURN_IF_ERROR(save_if_due());
    return solution;
}

void Solver::keep(const Position& position, Color mover, const Solution& solution) {
    if (!settings_.database || !solution.winner) return;
    answers_.push_back(
        {.position = position,
         .mover = mover,
         .winner = solution.winner,
         .move = solution.move,
         .proof = solution.proof,
         .win_number = 0,
         .loss_number = 0,
         .work = static_cast<std::uint32_t>(std::min<std::uint64_t>(solution.work, UINT32_MAX))});
}

void Solver::start_afresh() {
    if (kernel_ && databases_.empty()) kernel_->clear();
}

// Counts them as saved from now on.
absl::Status Solver::for_each_unsaved(const RecordUser& use) {
    absl::Status status;
    std::vector<std::uint64_t> present;
    kernel_->for_each_record(settings_.least_work, [&](const SolverRecord& record) {
        present.push_back(fingerprint(record));
        if (status.ok() && !std::ranges::binary_search(saved_, present.back())) status = use(record);
    });
    std::ranges::sort(present);
    saved_ = std::move(present);
    return status;
}

absl::Status Solver::save() {
    if (!settings_.database || !kernel_) return absl::OkStatus();
    const Seconds started = steady_time();
    const absl::Status status = databases_.back().add([&](const RecordUser& put) -> absl::Status {
        for (const SolverRecord& answer : answers_) RETURN_IF_ERROR(put(answer));
        return for_each_unsaved(put);
    });
    if (!status.ok()) {
        saved_.clear();
        return status;
    }
    answers_.clear();
    const Seconds ended = steady_time();
    next_save_ = ended + std::min(kGapPerSave * (ended - started), kLongestGap);
    return absl::OkStatus();
}

// A lock is no reason to drop the work. The next save will have all of it.
absl::Status Solver::save_if_due() {
    if (steady_time() < next_save_) return absl::OkStatus();
    const absl::Status status = save();
    if (!absl::IsAborted(status)) return status;
    next_save_ = steady_time() + kLongestGap;
    return absl::OkStatus();
}

}  // namespace ziggurat
