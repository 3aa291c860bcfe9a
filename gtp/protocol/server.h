#pragma once

#include <absl/status/status.h>

#include <functional>
#include <istream>
#include <memory>
#include <ostream>

#include "gtp/protocol/message.h"

namespace ziggurat::gtp {

using Handler = std::function<Reply(const Request&)>;

// Answers requests in order, each with one write unless the handler streams it, until `quit` has been
// answered or the input has ended. Fails if a reply cannot be written. The handler runs on the caller's
// thread.
//
// The input is read by another thread. Nothing can call off a read on a stream, so after `quit` that thread
// may outlive this call, which is why it shares ownership of the stream. A build without threads reads at
// each Heartbeat instead, if the stream's in_avail() is not 0.
absl::Status serve(std::shared_ptr<std::istream> input, std::ostream& output, const Handler& handler);

}  // namespace ziggurat::gtp
