#pragma once

#include <functional>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/api/engine.h"
#include "engine/api/time_management.h"
#include "queries/fields.h"

// KataGo's analysis protocol, as docs/api.md describes it. This half needs no threads and no streams.
namespace ziggurat::queries {

// What the command line sets for every query.
struct Defaults {
    MoveCaps caps{};
    bool allow_swap = false;
    int level = kFullStrength;
};

// Takes one reply.
using Sender = std::function<void(const Json&)>;

// What a task runs with.
struct Work {
    Engine& engine;
    std::stop_token stop;
    // Sends what its argument makes, if a report is due. Empty if the query wants none.
    std::function<void(const std::function<Json()>&)> report;
};

// Work for one engine, which ends in exactly one reply that is not a report.
struct Task {
    std::function<absl::StatusOr<Json>(const Work&)> run;
    std::optional<int> turn{};
    std::int64_t priority = 0;
};

struct Termination {
    std::optional<std::string> id{};       // Nothing for all queries.
    std::optional<std::set<int>> turns{};  // Likewise.

    bool covers(const std::string& query_id, const Task& task) const {
        return id.value_or(query_id) == query_id && (!turns || (task.turn && turns->contains(*task.turn)));
    }
};

// What one line asks for.
struct Query {
    std::string id{};
    std::vector<Json> replies{};  // To send at once: an error, warnings, or an echo.
    std::vector<Task> tasks{};
    std::optional<Seconds> report_interval{};
    std::optional<Termination> termination{};
    bool keeps_search = false;
    bool clears_cache = false;
};

Query parse_query(const std::string& line, const Defaults& defaults);

void run_task(const Query& query, const Task& task, Engine& engine, const std::stop_token& stop,
              const Sender& send);

// For a task that was terminated before it began.
Json no_results(const Query& query, const Task& task);

}  // namespace ziggurat::queries
