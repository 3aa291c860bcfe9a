#pragma once

#include "queries/query.h"

// Each reads the fields of one kind of query, and gives the tasks that answer it.
namespace ziggurat::queries {

// The defaults, as the query's own fields change them.
struct Settings {
    MoveCaps own_caps;  // Zero where the query names none.
    Limits limits;      // For one position.
    bool allow_swap;
    int level;
};

using Tasks = absl::StatusOr<std::vector<Task>>;

inline std::vector<Task> one_task(std::function<absl::StatusOr<Json>(const Work&)> run) {
    return {Task{std::move(run)}};
}

// analysis.cpp
Tasks plan_analysis(Fields& fields, const Settings& settings);

// actions.cpp
Tasks plan_solve(Fields& fields, const Settings& settings);
Tasks plan_link(Fields& fields, const Settings& settings);
Tasks plan_move(Fields& fields, const Settings& settings);
Tasks plan_review(Fields& fields, const Settings& settings);
Tasks plan_inspection(Fields& fields, const Settings& settings);

// record_actions.cpp
Tasks plan_reading(Fields& fields, const Settings& settings);
Tasks plan_writing(Fields& fields, const Settings& settings);
Tasks plan_position(Fields& fields, const Settings& settings);

}  // namespace ziggurat::queries
