#include "gtp/protocol/server.h"

#include <thread>
#include <utility>

#include "engine/base/budget.h"
#include "gtp/protocol/inbox.h"

namespace ziggurat::gtp {

absl::Status serve(std::shared_ptr<std::istream> input, std::ostream& output, const Handler& handler) {
    const auto inbox = std::make_shared<Inbox>();
#if ZIGGURAT_THREADS
    std::thread([inbox, stream = std::move(input)] { inbox->fill_from(*stream); }).detach();
    const auto take = [&] { return inbox->take(); };
#else
    LineReader reader(*input);
    const Heartbeat listening(Seconds(0.005), [&] {
        while (input->rdbuf()->in_avail() != 0 && inbox->queued_bytes() < kMaxQueuedBytes &&
               inbox->read_line(reader)) {
        }
    });
    const auto take = [&] {
        while (inbox->queued_bytes() == 0 && inbox->read_line(reader)) {
        }
        return inbox->take();
    };
#endif

    while (const std::optional<Inbox::Line> line = take()) {
        std::optional<Request> parsed = parse_request(line->text);
        if (!parsed && !line->too_long) continue;
        Request request = std::move(parsed).value_or(Request{});
        request.stop = line->stop;
        request.overtaken = line->overtaken;
        request.draw = [&](const std::string& block) {
            output << "gogui-gfx:\n" + block + "\n\n" << std::flush;
        };
        bool streamed = false;
        request.stream = [&](const std::string& text) {
            if (!std::exchange(streamed, true)) output << '=' << request.id << '\n';
            output << text << (text.empty() ? "" : "\n") << std::flush;
        };

        const Reply reply =
            line->too_long ? absl::OutOfRangeError("line too long: the limit is 1 MiB") : handler(request);
        if (streamed) request.stream(reply.value_or(""));
        output << (streamed ? "\n" : format_reply(request.id, reply)) << std::flush;
        if (!output || (request.name == "quit" && reply.ok())) break;
    }
    inbox->close();
    return output ? absl::OkStatus() : absl::UnavailableError("cannot write a reply");
}

}  // namespace ziggurat::gtp
