#include "engine/solver/look_up.h"

#include <algorithm>

#include "engine/base/try.h"

namespace ziggurat {

absl::StatusOr<bool> load_records(RecordStore& store, const Geometry& geometry, Kernel& kernel) {
    bool any = false;
    RETURN_IF_ERROR(store.for_each(geometry, kernel.record_capacity(), [&](const SolverRecord& record) {
        kernel.remember(record);
        any = true;
        return absl::OkStatus();
    }));
    return any;
}

absl::StatusOr<Solution> look_up(RecordStore& store, Kernel& kernel, const Position& position, Color mover) {
    Searcher& searcher = kernel.searcher(0);
    if (const Solution known = searcher.recall(position, mover); known.winner) return known;

    const Position filled = searcher.reduce(position, mover).position;
    ASSIGN_OR_RETURN(std::optional<SolverRecord> record, store.find(filled, mover));
    if (record && record->winner) {
        kernel.remember(*record);
        if (const Solution known = searcher.recall(position, mover); known.winner) return known;
    }

    // Answers are also stored as they were asked for, and those outlast any change to fill-in.
    if (filled != position) {
        ASSIGN_OR_RETURN(record, store.find(position, mover));
    }
    if (!record || !record->winner) return Solution{};
    if (record->winner == mover && !(record->move && position.empty_cells().contains(*record->move))) {
        return Solution{};
    }
    return Solution{
        .winner = record->winner, .move = record->move, .proof = record->proof, .work = record->work};
}

absl::StatusOr<Solution> look_ahead(RecordStore& store, Kernel& kernel, const Position& position,
                                    Color mover) {
    ASSIGN_OR_RETURN(const Solution known, look_up(store, kernel, position, mover));
    if (known.winner || position.winner()) return known;
    for (const Cell move : position.empty_cells()) {
        ASSIGN_OR_RETURN(const Solution after,
                         look_up(store, kernel, position.with(mover, move), opponent(mover)));
        if (after.winner == mover) {
            return Solution{
                .winner = mover, .move = move, .proof = after.proof.with(move), .work = after.work};
        }
    }
    return known;
}

absl::StatusOr<std::optional<HeldProof>> look_back(RecordStore& store, Kernel& kernel,
                                                   const Position& position, Color winner) {
    for (const Cell last : position.stones(opponent(winner))) {
        Position before = position;
        before.remove(last);
        ASSIGN_OR_RETURN(const Solution known, look_up(store, kernel, before, opponent(winner)));
        if (known.winner == winner) return HeldProof(before, winner, known.proof);
    }
    return std::nullopt;
}

absl::StatusOr<bool> was_won(RecordStore& store, Kernel& kernel, std::span<const Game::Step> history,
                             Color winner) {
    constexpr std::size_t kMostSteps = 32;  // These look-ups are on the clock.
    for (const Game::Step& step : history.first(std::min(history.size(), kMostSteps))) {
        const Color mover = step.move ? opponent(step.color) : step.color;
        ASSIGN_OR_RETURN(const Solution known, look_up(store, kernel, step.position, mover));
        if (known.winner == winner) return true;
    }
    return false;
}

}  // namespace ziggurat
