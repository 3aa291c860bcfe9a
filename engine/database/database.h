#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/database/sqlite.h"
#include "engine/kernel/solver_record.h"

namespace ziggurat {

using RecordUser = std::function<absl::Status(const SolverRecord&)>;

// Solved positions and open work, for boards of any size, in one SQLite file. Several processes may use it
// at once. Every error names the file, and one for a lock that was not had is Aborted.
class Database {
  public:
    enum class Access : std::uint8_t { Read, Write };  // Write makes the file if there is none.

    struct Census {
        std::int64_t solved = 0;
        std::int64_t open = 0;
    };

    // Checks the whole file. One that is damaged, foreign or of a later format is refused as it is.
    static absl::StatusOr<Database> open(const std::string& path, Access access,
                                         const LockWaiter& waiter = wait_ten_minutes);

    const std::string& path() const { return path_; }

    // The record of the position, or of its half turn, turned back. A solved one comes first.
    absl::StatusOr<std::optional<SolverRecord>> find(const Position& position, Color mover);

    // Those of one board, or all.
    absl::Status for_each(const std::optional<Geometry>& geometry, const RecordUser& use);
    absl::StatusOr<Census> census();

    // Adds the records that `source` hands to its argument: all of them, or on any error none. A solved
    // record replaces an open one, and otherwise the one with more work stays. Two winners are an error.
    absl::Status add(const std::function<absl::Status(const RecordUser&)>& source);

  private:
    Database(std::string path, sqlite::Connection connection)
        : path_(std::move(path)), connection_(std::move(connection)) {}

    absl::Status set_up(Access access);
    absl::StatusOr<std::optional<SolverRecord>> find_exactly(const Position& position, Color mover);
    absl::Status put(const SolverRecord& record);

    std::string path_;
    sqlite::Connection connection_;
    bool blank_ = false;  // A file of no bytes, opened for reading. A kill at the very start leaves one.
};

// Adds the inputs, which it only reads, to `out`. After an error `out` is as it was.
absl::StatusOr<Database::Census> merge_databases(const std::vector<std::string>& inputs,
                                                 const std::string& out,
                                                 const LockWaiter& waiter = wait_ten_minutes);

}  // namespace ziggurat
