#include "storage/database.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <tuple>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "storage/rows.h"

namespace ziggurat {
namespace {

namespace fs = std::filesystem;

constexpr Seconds kNoticeableWait{0.3};
constexpr std::int64_t kRowsCheckedAtOnce = 100'000;
constexpr std::int64_t kFormatVersion = 1;
constexpr std::int64_t kApplicationId = 0x5a696767;  // "Zigg"

// SQLite deletes whatever has the name of a new database's journal. Its own begin with one of these bytes.
absl::Status check_side_files(const std::string& path) {
    for (const char* ending : {"-journal", "-wal"}) {
        const int first = std::ifstream(path + ending, std::ios::binary).get();
        if (first != EOF && first != 0 && first != 0xd9)
            return absl::AlreadyExistsError(absl::StrCat("it would take the place of ", path, ending));
    }
    return absl::OkStatus();
}

// SQLite may write to a file merely by opening it, to finish another program's transaction. So it gets only
// files whose header says that they are ours.
absl::Status check_header(const std::string& path, Database::Access access) {
    constexpr std::size_t kApplicationIdOffset = 68;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found && access == Database::Access::Write && !path.empty()) {
        return check_side_files(path);
    }
    if (error) return absl::NotFoundError(error.message());
    if (!fs::is_regular_file(status)) return absl::InvalidArgumentError("not a regular file");

    std::ifstream file(path, std::ios::binary);
    if (!file) return absl::PermissionDeniedError(std::generic_category().message(errno));
    std::string header(kApplicationIdOffset + 4, '\0');
    file.read(header.data(), std::ssize(header));
    if (file.gcount() == 0 || (header.starts_with("SQLite format 3") && header.ends_with("Zigg"))) {
        return absl::OkStatus();
    }
    return absl::InvalidArgumentError("not a ziggurat database");
}

absl::Status create_table(sqlite::Connection& connection) {
    ASSIGN_OR_RETURN(const sqlite::Value id, connection.ask("PRAGMA application_id"));
    if (id == sqlite::Value(kApplicationId)) return absl::OkStatus();  // Another process came first.
    RETURN_IF_ERROR(connection.run(absl::StrCat("PRAGMA application_id = ", kApplicationId)));
    RETURN_IF_ERROR(connection.run(absl::StrCat("PRAGMA user_version = ", kFormatVersion)));
    return connection.run(kCreatePositions);
}

}  // namespace

absl::StatusOr<Database> Database::open(const std::string& path, Access access, const LockWaiter& waiter) {
    RETURN_IF_ERROR(in_context(path, check_header(path, access)));
    absl::StatusOr<sqlite::Connection> connection =
        sqlite::Connection::open(path, access == Access::Write, waiter);
    if (!connection.ok()) return in_context(path, connection.status());
    Database database(path, *std::move(connection));
    RETURN_IF_ERROR(in_context(path, database.set_up(access)));
    RETURN_IF_ERROR(database.select("LIMIT ?", {kRowsCheckedAtOnce},
                                    [](const SolverRecord&) { return absl::OkStatus(); }));
    return database;
}

absl::Status Database::set_up(Access access) {
    using sqlite::Value;
    if (access == Access::Write && connection_.read_only()) return absl::PermissionDeniedError("read-only");

    ASSIGN_OR_RETURN(const Value pages, connection_.ask("PRAGMA page_count"));
    if (pages == Value(std::int64_t{0})) {
        blank_ = access == Access::Read;
        if (blank_) return absl::OkStatus();
        RETURN_IF_ERROR(connection_.transaction([&] { return create_table(connection_); }));
    }

    ASSIGN_OR_RETURN(const Value version, connection_.ask("PRAGMA user_version"));
    if (version != Value(kFormatVersion)) {
        return absl::FailedPreconditionError(absl::StrCat("its format is version ",
                                                          std::get<std::int64_t>(version),
                                                          ", and this release reads only ", kFormatVersion));
    }
    // A view in the table's place could make reading endless.
    ASSIGN_OR_RETURN(const Value table,
                     connection_.ask("SELECT sql FROM sqlite_master WHERE name = 'positions'"));
    if (table != Value(kCreatePositions)) return absl::DataLossError("damaged: its table has been altered");
    ASSIGN_OR_RETURN(const Value health, connection_.ask("PRAGMA quick_check(1)"));
    return health == Value("ok") ? absl::OkStatus() : absl::DataLossError("damaged: its pages are corrupt");
}

absl::StatusOr<std::optional<SolverRecord>> Database::find_exactly(const Position& position, Color mover) {
    std::optional<SolverRecord> found;
    if (blank_) return found;
    const absl::Status status = connection_.run(
        "SELECT * FROM positions WHERE width = ? AND height = ? AND mover = ? AND black = ? AND white = ?",
        row_key(position, mover), [&](const sqlite::Row& row) -> absl::Status {
            ASSIGN_OR_RETURN(found, from_row(row));
            return absl::OkStatus();
        });
    if (!status.ok()) return in_context(path_, status);
    return found;
}

absl::StatusOr<std::optional<SolverRecord>> Database::find(const Position& position, Color mover) {
    ASSIGN_OR_RETURN(std::optional<SolverRecord> plain, find_exactly(position, mover));
    if (plain && plain->winner) return plain;
    ASSIGN_OR_RETURN(std::optional<SolverRecord> turned, find_exactly(position.half_turn(), mover));
    if (!turned || (plain && !turned->winner)) return plain;
    turned->position = position;
    turned->proof = position.geometry().rotated(turned->proof);
    if (turned->move) turned->move = position.geometry().rotated(*turned->move);
    return turned;
}

absl::Status Database::select(const std::string& clauses, const sqlite::Row& parameters,
                              const RecordUser& use) {
    if (blank_) return absl::OkStatus();
    absl::Status used;
    const sqlite::RowUser read = [&](const sqlite::Row& row) -> absl::Status {
        ASSIGN_OR_RETURN(const SolverRecord record, from_row(row));
        return used = use(record);
    };
    const absl::Status status = connection_.run("SELECT * FROM positions " + clauses, parameters, read);
    return used.ok() ? in_context(path_, status) : used;
}

absl::Status Database::for_all(const RecordUser& use) { return select("", {}, use); }

// A first pass finds the work at which to cut, so that no rows need sorting.
absl::Status Database::for_each(const Geometry& geometry, std::size_t most, const RecordUser& use) {
    if (blank_) return absl::OkStatus();
    sqlite::Row parameters{std::int64_t{geometry.columns()}, std::int64_t{geometry.rows()}};
    std::vector<std::int64_t> works;
    const auto note = [&](const sqlite::Row& row) {
        works.push_back(std::get<std::int64_t>(row[0]));
        return absl::OkStatus();
    };
    RETURN_IF_ERROR(in_context(
        path_, connection_.run(
                   "SELECT ifnull(CAST(work AS INTEGER), 0) FROM positions WHERE width = ? AND height = ?",
                   parameters, note)));
    most = std::min(most, works.size());
    if (most == 0) return absl::OkStatus();
    const auto last = works.begin() + static_cast<std::ptrdiff_t>(most - 1);
    std::ranges::nth_element(works, last, std::greater());
    auto ties = std::count(works.begin(), last + 1, *last);
    parameters.emplace_back(*last);
    return select(
        "WHERE width = ? AND height = ? AND work >= ?", parameters, [&](const SolverRecord& record) {
            return std::cmp_greater(record.work, *last) || ties-- > 0 ? use(record) : absl::OkStatus();
        });
}

absl::StatusOr<Database::Census> Database::census() {
    Census census;
    if (blank_) return census;
    const auto read = [&](const sqlite::Row& row) {
        census = {std::get<std::int64_t>(row[0]), std::get<std::int64_t>(row[1])};
        return absl::OkStatus();
    };
    RETURN_IF_ERROR(in_context(
        path_, connection_.run("SELECT count(winner), count(*) - count(winner) FROM positions", {}, read)));
    return census;
}

absl::Status Database::put(const SolverRecord& record) {
    ASSIGN_OR_RETURN(const std::optional<SolverRecord> old, find_exactly(record.position, record.mover));
    if (old && old->winner && record.winner && old->winner != record.winner) {
        return absl::DataLossError(path_ + ": it has another winner for a position that was to be added");
    }
    const auto worth = [](const SolverRecord& each) {
        return std::tuple(each.winner.has_value(), each.work);
    };
    if (old && worth(*old) >= worth(record)) return absl::OkStatus();
    return in_context(path_,
                      connection_.run("REPLACE INTO positions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                      to_row(record)));
}

absl::Status Database::add(const std::function<absl::Status(const RecordUser&)>& source) {
    absl::Status fed;
    const absl::Status status = connection_.transaction(
        [&] { return fed = source([&](const SolverRecord& record) { return put(record); }); });
    return fed.ok() ? in_context(path_, status) : fed;
}

LockWaiter announced(LockWaiter waiter, std::function<void(const std::string&)> say) {
    return [waiter = std::move(waiter), say = std::move(say), said = std::make_shared<bool>()](
               const std::string& path, Seconds waited) {
        const bool noticeable = waited >= kNoticeableWait;
        if (!std::exchange(*said, noticeable) && noticeable)
            say("waiting for " + printable(path) + ", which another process has locked");
        return waiter(path, waited);
    };
}

absl::StatusOr<SolverStores> open_stores(const std::vector<std::string>& sources,
                                         const std::optional<std::string>& own, const LockWaiter& waiter) {
    SolverStores stores;
    // The sources first, so that a mistake in them leaves no new file.
    for (const std::string& path : sources) {
        ASSIGN_OR_RETURN(Database source, Database::open(path, Database::Access::Read, waiter));
        stores.sources.push_back(std::make_shared<Database>(std::move(source)));
    }
    if (!own) return stores;
    ASSIGN_OR_RETURN(Database written, Database::open(*own, Database::Access::Write, waiter));
    stores.own = std::make_shared<Database>(std::move(written));
    return stores;
}

absl::StatusOr<SolverStores> open_book(const std::string& path, Seconds move_time,
                                       const std::function<void(const std::string&)>& say) {
    if (path.empty()) return SolverStores{};
    const LockWaiter waiter = [=](const std::string& file, Seconds waited) {
        return move_time > Seconds::zero() ? waited < std::max(move_time, 3 * kNoticeableWait)
                                           : wait_ten_minutes(file, waited);
    };
    ASSIGN_OR_RETURN(Database book, Database::open(path, Database::Access::Read, announced(waiter, say)));
    return SolverStores{.book = std::make_shared<Database>(std::move(book))};
}

absl::StatusOr<Database::Census> merge_databases(const std::vector<std::string>& inputs,
                                                 const std::string& out, const LockWaiter& waiter) {
    std::error_code unknown;
    const bool existed = fs::exists(fs::symlink_status(out, unknown));
    ASSIGN_OR_RETURN(Database merged, Database::open(out, Database::Access::Write, waiter));
    const absl::Status status = merged.add([&](const RecordUser& put) -> absl::Status {
        for (const std::string& path : inputs) {
            if (fs::equivalent(path, out, unknown)) {
                if (existed) continue;
                return absl::NotFoundError(path + ": " + std::generic_category().message(ENOENT));
            }
            ASSIGN_OR_RETURN(Database input, Database::open(path, Database::Access::Read, waiter));
            RETURN_IF_ERROR(input.for_all(put));
        }
        return absl::OkStatus();
    });
    if (status.ok()) return merged.census();
    if (!existed) fs::remove(out, unknown);
    return status;
}

}  // namespace ziggurat
