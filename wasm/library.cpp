// The JSON API for JavaScript, on the caller's thread. package/index.mjs wraps it.

#include <emscripten.h>

#include <memory>

#include "queries/query.h"
#include "render/review_json.h"

EM_JS(void, send_to_host, (const char* line), { Module.onReply(UTF8ToString(line)); })

namespace {

std::unique_ptr<ziggurat::Engine> engine;

}  // namespace

extern "C" void start_engine(unsigned memory_mb, unsigned seed) {
    engine =
        std::make_unique<ziggurat::Engine>(ziggurat::EngineSettings{.memory_mb = memory_mb, .seed = seed});
}

// Returns once every reply has been sent.
extern "C" void answer(const char* line) {
    using namespace ziggurat::queries;
    const Sender send = [](const Json& reply) { send_to_host(ziggurat::one_line(reply).c_str()); };
    const Query query = parse_query(line, {});
    for (const Json& reply : query.replies) send(reply);
    if (query.clears_cache) engine->clear();
    for (const Task& task : query.tasks) run_task(query, task, *engine, {}, send);
}
