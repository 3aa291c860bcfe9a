#include "storage/sqlite.h"

#include <sqlite3.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "engine/base/try.h"

namespace ziggurat::sqlite {
namespace {

int bind_value(sqlite3_stmt* statement, int place, const Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) {
        return sqlite3_bind_int64(statement, place, *number);
    }
    if (const auto* bytes = std::get_if<std::string>(&value)) {
        return sqlite3_bind_blob64(statement, place, bytes->data(), bytes->size(), SQLITE_STATIC);
    }
    return sqlite3_bind_null(statement, place);
}

Value column_value(sqlite3_stmt* statement, int column) {
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL) return {};
    if (type == SQLITE_INTEGER) return std::int64_t{sqlite3_column_int64(statement, column)};
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
    return bytes == nullptr ? std::string() : std::string(bytes, sqlite3_column_bytes(statement, column));
}

}  // namespace

void Connection::Closer::operator()(sqlite3* handle) const { sqlite3_close_v2(handle); }
void Connection::Closer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

absl::StatusOr<Connection> Connection::open(const std::string& path, bool create, LockWaiter waiter) {
    // To SQLite, some relative names are URIs or mean "no file".
    const std::string name = std::filesystem::path(".") / path;
    // Even a reader may have to roll back what a killed writer began. A protected file opens all the same.
    const int flags = SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2(name.c_str(), &handle, flags, nullptr);
    Connection connection;
    connection.handle_.reset(handle);
    if (code != SQLITE_OK) return connection.failure();
    connection.wait_ = std::make_unique<Wait>(Wait{path, std::move(waiter)});
    sqlite3_busy_handler(handle, on_busy, connection.wait_.get());
    return connection;
}

int Connection::on_busy(void* wait, int earlier_calls) {
    constexpr int kLongestNapMs = 20;
    auto& [path, waiter, began] = *static_cast<Wait*>(wait);
    const auto now = std::chrono::steady_clock::now();
    if (earlier_calls == 0) began = now;
    if (!waiter(path, now - began)) return 0;
    sqlite3_sleep(std::min(1 + earlier_calls, kLongestNapMs));
    return 1;
}

absl::Status Connection::run(const std::string& sql, const Row& parameters, const RowUser& use) {
    std::unique_ptr<sqlite3_stmt, Closer>& statement = statements_[sql];
    if (!statement) {
        sqlite3_stmt* made = nullptr;
        if (sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &made, nullptr) != SQLITE_OK) return failure();
        statement.reset(made);
    }
    absl::Status status = step_through(statement.get(), parameters, use);
    sqlite3_reset(statement.get());
    sqlite3_clear_bindings(statement.get());
    return status;
}

absl::Status Connection::step_through(sqlite3_stmt* statement, const Row& parameters, const RowUser& use) {
    int place = 0;
    for (const Value& value : parameters) {
        if (bind_value(statement, ++place, value) != SQLITE_OK) return failure();
    }
    Row row;
    for (int code = 0; (code = sqlite3_step(statement)) != SQLITE_DONE;) {
        if (code != SQLITE_ROW) return failure();
        row.clear();
        for (int i = 0; i < sqlite3_column_count(statement); ++i) row.push_back(column_value(statement, i));
        if (use) RETURN_IF_ERROR(use(row));
    }
    return absl::OkStatus();
}

absl::StatusOr<Value> Connection::ask(const std::string& sql) {
    Row answers;
    RETURN_IF_ERROR(run(sql, {}, [&](const Row& row) {
        answers.push_back(row[0]);
        return absl::OkStatus();
    }));
    answers.resize(1);
    return answers[0];
}

absl::Status Connection::transaction(const std::function<absl::Status()>& change) {
    RETURN_IF_ERROR(run("BEGIN IMMEDIATE"));
    absl::Status status = change();
    if (status.ok()) status = run("COMMIT");
    if (!status.ok()) run("ROLLBACK").IgnoreError();  // Some errors have rolled it back already.
    return status;
}

bool Connection::read_only() const { return sqlite3_db_readonly(handle_.get(), "main") == 1; }

absl::Status Connection::failure() const {
    const int code = sqlite3_errcode(handle_.get());
    const std::string message = sqlite3_errmsg(handle_.get());
    // Our statements are sound, so a plain error means that the tables are not as we made them.
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
        return absl::DataLossError("damaged: " + message);
    }
    if (code == SQLITE_BUSY) return absl::AbortedError("another process has it locked");
    return absl::UnavailableError(message);
}

}  // namespace ziggurat::sqlite
