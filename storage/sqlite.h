#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace ziggurat {

// Asked every few milliseconds while another process holds a file's lock. Says whether to go on waiting.
using LockWaiter = std::function<bool(const std::string& path, std::chrono::duration<double> waited)>;

// Another process may be reading the whole file, or merging into it.
inline bool wait_ten_minutes(const std::string&, std::chrono::duration<double> waited) {
    return waited < std::chrono::minutes(10);
}

}  // namespace ziggurat

// SQLite's C interface, with owners for its handles and statuses for its error codes.
namespace ziggurat::sqlite {

using Value = std::variant<std::monostate, std::int64_t, std::string>;  // Null, an integer or bytes.
using Row = std::vector<Value>;
using RowUser = std::function<absl::Status(const Row&)>;

class Connection {
  public:
    static absl::StatusOr<Connection> open(const std::string& path, bool create,
                                           LockWaiter waiter = wait_ten_minutes);

    // Runs one statement, and stops at the first error of `use`.
    absl::Status run(const std::string& sql, const Row& parameters = {}, const RowUser& use = nullptr);

    // The first value that a statement gives, or null.
    absl::StatusOr<Value> ask(const std::string& sql);

    // Keeps all that `change` writes or, if it fails, none.
    absl::Status transaction(const std::function<absl::Status()>& change);

    bool read_only() const;
    void set_waiter(LockWaiter waiter) { wait_->waiter = std::move(waiter); }

  private:
    struct Closer {
        void operator()(sqlite3* handle) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    struct Wait {
        std::string path;
        LockWaiter waiter;
        std::chrono::steady_clock::time_point began{};
    };

    static int on_busy(void* wait, int earlier_calls);
    absl::Status failure() const;
    absl::Status step_through(sqlite3_stmt* statement, const Row& parameters, const RowUser& use);

    std::unique_ptr<Wait> wait_;  // SQLite holds its address.
    std::unique_ptr<sqlite3, Closer> handle_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
};

}  // namespace ziggurat::sqlite
