#include "queries/query.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <new>

#include "engine/base/try.h"
#include "queries/actions.h"

namespace ziggurat::queries {
namespace {

constexpr std::int64_t kMostVisits = std::int64_t{1} << 53;  // Which every client's numbers hold.

struct Action {
    const char* name;
    Tasks (*plan)(Fields&, const Settings&);
};

constexpr Action kActions[] = {
    {"analyze", plan_analysis},  {"solve", plan_solve},         {"check_link", plan_link},
    {"choose_move", plan_move},  {"review", plan_review},       {"inspect", plan_inspection},
    {"position", plan_position}, {"read_record", plan_reading}, {"write_record", plan_writing},
};

// The message begins with the field's name.
Json error_reply(const std::optional<std::string>& id, const absl::Status& status) {
    const std::string message(status.message());
    Json reply{{"error", message}, {"field", message.substr(0, message.find(':'))}};
    if (id) reply["id"] = *id;
    return reply;
}

Query refused(Json error) {
    Query query;
    query.replies.push_back(std::move(error));
    return query;
}

void warn_of_unused(const Fields& fields, const std::string& prefix, Query& query) {
    for (const std::string& field : fields.unused())
        query.replies.push_back(
            {{"id", query.id}, {"field", prefix + field}, {"warning", "this field has no effect"}});
}

absl::Status read_caps(Fields& fields, MoveCaps& caps) {
    RETURN_IF_ERROR(fields.read("maxVisits", caps.nodes, as_integer(1, kMostVisits)));
    RETURN_IF_ERROR(fields.read("maxPlayouts", caps.nodes, as_integer(1, kMostVisits)));
    return fields.read("maxTime", caps.time, as_seconds);
}

absl::StatusOr<Settings> read_settings(Fields& fields, const Defaults& defaults, Query& query) {
    Settings settings{{}, {}, defaults.allow_swap, defaults.level};
    if (const Json* overrides = fields.find("overrideSettings")) {
        if (!overrides->is_object())
            return absl::InvalidArgumentError("overrideSettings: expected an object");
        Fields inner(*overrides);
        RETURN_IF_ERROR(in_context("overrideSettings", read_caps(inner, settings.own_caps)));
        warn_of_unused(inner, "overrideSettings.", query);
    }
    RETURN_IF_ERROR(read_caps(fields, settings.own_caps));
    MoveCaps caps = defaults.caps;
    if (settings.own_caps.nodes > 0) caps.nodes = settings.own_caps.nodes;
    if (settings.own_caps.time > Seconds::zero()) caps.time = settings.own_caps.time;
    settings.limits = analysis_limits(caps);
    RETURN_IF_ERROR(fields.read("allowSwap", settings.allow_swap, as_bool));
    for (const char* of_go : {"rules", "komi"}) fields.find(of_go);
    return settings;
}

absl::Status plan_work(const Action& action, Fields& fields, const Defaults& defaults, Query& query) {
    ASSIGN_OR_RETURN(const Settings settings, read_settings(fields, defaults, query));
    RETURN_IF_ERROR(fields.read("reportDuringSearchEvery", query.report_interval, as_seconds));
    RETURN_IF_ERROR(fields.read("keepSearch", query.keeps_search, as_bool));
    ASSIGN_OR_RETURN(query.tasks, action.plan(fields, settings));
    const Reader<std::int64_t> as_priority = as_integer(-kMostVisits, kMostVisits);
    for (Task& task : query.tasks) RETURN_IF_ERROR(fields.read("priority", task.priority, as_priority));
    auto task = query.tasks.begin();
    const absl::Status uneven = absl::InvalidArgumentError("there must be one for each turn");
    RETURN_IF_ERROR(fields.for_each("priorities", [&](const Json& item) -> absl::Status {
        if (task == query.tasks.end()) return uneven;
        ASSIGN_OR_RETURN((task++)->priority, as_priority(item));
        return absl::OkStatus();
    }));
    const bool short_list = fields.find("priorities") != nullptr && task != query.tasks.end();
    return short_list ? in_context("priorities", uneven) : absl::OkStatus();
}

absl::Status plan_termination(Fields& fields, bool all, Query& query, Json& echo) {
    Termination& termination = query.termination.emplace();
    if (!all) {
        ASSIGN_OR_RETURN(termination.id, fields.required("terminateId", as_text));
        echo["terminateId"] = *termination.id;
    }
    if (fields.find("turnNumbers") == nullptr) return absl::OkStatus();
    termination.turns.emplace();
    echo["turnNumbers"] = Json::array();
    return fields.for_each("turnNumbers", [&](const Json& item) -> absl::Status {
        ASSIGN_OR_RETURN(const std::int64_t turn, as_integer(0, INT32_MAX)(item));
        termination.turns->insert(static_cast<int>(turn));
        echo["turnNumbers"].push_back(turn);
        return absl::OkStatus();
    });
}

absl::Status plan(Fields& fields, const Defaults& defaults, Query& query) {
    std::string name = kActions[0].name;
    RETURN_IF_ERROR(fields.read("action", name, as_text));
    const auto* action = std::ranges::find(kActions, name, &Action::name);
    if (action != std::end(kActions)) return plan_work(*action, fields, defaults, query);

    Json echo{{"id", query.id}, {"action", name}};
    if (name == "terminate" || name == "terminate_all") {
        RETURN_IF_ERROR(plan_termination(fields, name == "terminate_all", query, echo));
    } else if (name == "clear_cache") {
        query.clears_cache = true;
    } else if (name == "query_version") {
        echo.update({{"name", "ziggurat"}, {"version", ZIGGURAT_VERSION}, {"git_hash", "<omitted>"}});
    } else {
        const auto named = [](std::string* text, const Action& each) { *text += each.name; };
        return in_context(
            "action", is_not(name, absl::StrCat("one of ", absl::StrJoin(kActions, ", ", named),
                                                ", terminate, terminate_all, clear_cache, query_version")));
    }
    query.replies.push_back(echo);
    return absl::OkStatus();
}

Json addressed(Json reply, const Query& query, const Task& task, bool during_search) {
    reply["id"] = query.id;
    reply["isDuringSearch"] = during_search;
    if (task.turn) reply["turnNumber"] = *task.turn;
    return reply;
}

}  // namespace

Query parse_query(const std::string& line, const Defaults& defaults) {
    Json json;
    try {
        json = Json::parse(line);
    } catch (const Json::exception& error) {
        constexpr std::size_t kLongestCause = 200;  // The library quotes the whole of a bad string.
        const std::string cause = error.what();
        return refused(
            Json{{"error", "the line is not JSON: " + cause.substr(cause.find(' ') + 1, kLongestCause)}});
    }
    if (!json.is_object()) return refused(Json{{"error", "the line is not a JSON object"}});
    Fields fields(json);
    const absl::StatusOr<std::string> id = fields.required("id", as_text);
    if (!id.ok()) return refused(error_reply(std::nullopt, id.status()));
    Query query{.id = *id};
    if (const absl::Status status = plan(fields, defaults, query); !status.ok())
        return refused(error_reply(*id, status));
    warn_of_unused(fields, "", query);
    return query;
}

void run_task(const Query& query, const Task& task, Engine& engine, const std::stop_token& stop,
              const Sender& send) {
    Work work{engine, stop, nullptr};
    Throttle throttle(query.report_interval.value_or(Seconds::zero()));
    throttle.due();  // The first report waits for an interval too.
    if (query.report_interval) {
        work.report = [&](const std::function<Json()>& make) {
            if (throttle.due()) send(addressed(make(), query, task, true));
        };
    }
    absl::StatusOr<Json> reply;
    try {
        if (!query.keeps_search) engine.clear_search();  // So that the visits are the query's own.
        reply = task.run(work);
    } catch (const std::bad_alloc&) {
        reply = absl::ResourceExhaustedError("out of memory: lower --memory or --threads");
    }
    send(addressed(reply.ok() ? *std::move(reply) : Json{{"error", std::string(reply.status().message())}},
                   query, task, false));
}

Json no_results(const Query& query, const Task& task) {
    return addressed({{"noResults", true}}, query, task, false);
}

}  // namespace ziggurat::queries
