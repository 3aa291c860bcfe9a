#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/types/solver_record.h"
#include "storage/sqlite.h"

namespace ziggurat {

// A store in one SQLite file. Several processes may use it
// at once. Every error names the file, and one for a lock that was not had is Aborted.
class Database final : public RecordStore {
  public:
    enum class Access : std::uint8_t { Read, Write };  // Write makes the file if there is none.

    struct Census {
        std::int64_t solved = 0;
        std::int64_t open = 0;
    };

    // A file that is foreign, of a later format or found damaged is refused as it is. This checks all pages
    // and the first rows. Each row is also checked whenever it is read.
    static absl::StatusOr<Database> open(const std::string& path, Access access,
                                         const LockWaiter& waiter = wait_ten_minutes);

    const std::string& path() const { return path_; }

    absl::StatusOr<std::optional<SolverRecord>> find(const Position& position, Color mover) override;
    absl::Status for_each(const Geometry& geometry, std::size_t most, const RecordUser& use) override;
    absl::Status add(const std::function<absl::Status(const RecordUser&)>& source) override;
    void set_patience(Seconds patience) override {
        connection_.set_waiter([=](const std::string&, Seconds waited) { return waited < patience; });
    }

    absl::Status for_all(const RecordUser& use);
    absl::StatusOr<Census> census();

  private:
    Database(std::string path, sqlite::Connection connection)
        : path_(std::move(path)), connection_(std::move(connection)) {}

    absl::Status set_up(Access access);
    absl::Status select(const std::string& clauses, const sqlite::Row& parameters, const RecordUser& use);
    absl::StatusOr<std::optional<SolverRecord>> find_exactly(const Position& position, Color mover);
    absl::Status put(const SolverRecord& record);

    std::string path_;
    sqlite::Connection connection_;
    bool blank_ = false;  // A file of no bytes, opened for reading. A kill at the very start leaves one.
};

// The same waiter, which has `say` tell the user of each wait that lasts a moment.
LockWaiter announced(LockWaiter waiter, std::function<void(const std::string&)> say);

// The stores of a solver that reads `sources`, and reads and adds to `own`.
absl::StatusOr<SolverStores> open_stores(const std::vector<std::string>& sources,
                                         const std::optional<std::string>& own,
                                         const LockWaiter& waiter = wait_ten_minutes);

// The stores of an engine that plays from that book, or from none if the path is empty. A wait for its lock
// lasts about as long as a move, if `move_time` is not zero.
absl::StatusOr<SolverStores> open_book(const std::string& path, Seconds move_time,
                                       const std::function<void(const std::string&)>& say);

// Adds the inputs, which it only reads, to `out`. After an error `out` is as it was.
absl::StatusOr<Database::Census> merge_databases(const std::vector<std::string>& inputs,
                                                 const std::string& out,
                                                 const LockWaiter& waiter = wait_ten_minutes);

}  // namespace ziggurat
