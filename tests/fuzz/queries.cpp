#include <sstream>

#include "queries/query.h"
#include "render/review_json.h"
#include "tests/fuzz/checks.h"

namespace ziggurat::fuzz {

std::string check_queries(const std::string& bytes) {
    static Engine engine({.memory_mb = 1});
    std::stop_source interrupted;  // From the start, so that no search is long.
    interrupted.request_stop();
    std::istringstream lines(bytes);
    for (std::string line; std::getline(lines, line);) {
        const queries::Query query = queries::parse_query(line, {});
        std::vector<queries::Json> replies = query.replies;
        if (replies.empty() && query.tasks.empty()) return "a line gets no reply: " + line;
        if (!replies.empty() && replies[0].contains("error") && (!query.tasks.empty() || query.termination))
            return "a refused line has an effect: " + line;
        for (const queries::Task& task : query.tasks) {
            int endings = 0;
            queries::run_task(query, task, engine, interrupted.get_token(), [&](const queries::Json& reply) {
                endings += reply["isDuringSearch"] ? 0 : 1;
                replies.push_back(reply);
            });
            if (endings != 1) return "a task does not end in one reply: " + line;
        }
        for (const queries::Json& reply : replies) {
            const std::string sent = one_line(reply);
            if (!reply.is_object() || sent.find('\n') != std::string::npos || !queries::Json::accept(sent))
                return "a reply is not an object on one line: " + line;
        }
    }
    return "";
}

}  // namespace ziggurat::fuzz
