#pragma once

#include <algorithm>

#include "engine/kernel/dfpn/proof_table.h"
#include "engine/types/solver_record.h"

ZIGGURAT_KERNEL_BEGIN

inline Position position_of(const Geometry& geometry, const Stones& stones) {
    return {geometry, {{CellSet(stones[Color::Black]), CellSet(stones[Color::White])}}};
}

inline SolverRecord record_of(const Geometry& geometry, const ProofEntry& entry) {
    SolverRecord record{.position = position_of(geometry, entry.key.stones),
                        .mover = entry.key.mover,
                        .proof_number = entry.numbers.proof,
                        .disproof_number = entry.numbers.disproof,
                        .work = entry.work};
    if (entry.solved()) {
        record.winner = entry.winner();
        record.move = entry.move;
        record.proof = CellSet(entry.proof);
    }
    return record;
}

// An open position comes back unexpanded, so nothing but a record's winner can lead to a proof.
inline ProofEntry entry_of(const SolverRecord& record) {
    const auto open = [](std::uint64_t number) {
        return std::clamp<std::uint64_t>(number, 1, ProofNumbers::kInfinite - 1);
    };
    ProofEntry entry;
    entry.key = {stones_of(record.position), record.mover};
    entry.numbers = {open(record.proof_number), open(record.disproof_number)};
    entry.work = record.work;
    if (record.winner) {
        entry.numbers = ProofNumbers::settled(*record.winner == record.mover);
        entry.move = record.move;
        entry.proof = Cells(record.proof);
    }
    return entry;
}

ZIGGURAT_KERNEL_END
