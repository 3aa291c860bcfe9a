#pragma once

#include <absl/status/statusor.h>

#include "engine/types/solver_record.h"
#include "storage/sqlite.h"

// Solver records as rows of the table `positions`. docs/solver.md describes the columns.
namespace ziggurat {

inline constexpr const char* kCreatePositions = R"(CREATE TABLE positions (
    width INTEGER, height INTEGER, mover INTEGER, black BLOB, white BLOB,
    winner INTEGER, move INTEGER, proof BLOB,
    win_number INTEGER, loss_number INTEGER, work INTEGER, checksum INTEGER,
    PRIMARY KEY (width, height, mover, black, white)
) WITHOUT ROWID)";

sqlite::Row row_key(const Position& position, Color mover);
sqlite::Row to_row(const SolverRecord& record);

// Accepts only what to_row() writes. SQLite does not notice a changed value, and one changed bit could
// make a wrong proof, so each row has a checksum.
absl::StatusOr<SolverRecord> from_row(const sqlite::Row& row);

}  // namespace ziggurat
