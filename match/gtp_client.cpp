#include "match/gtp_client.h"

#include <absl/strings/ascii.h>

#include <thread>

#include "engine/base/budget.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "match/fault.h"

namespace ziggurat::match {
namespace {

constexpr std::size_t kMaxReplyBytes = 1 << 20;
constexpr Seconds kStopCheckInterval{0.05};
constexpr Seconds kTimeToQuit{1};

}  // namespace

GtpClient::GtpClient(std::unique_ptr<ChildProcess> process, std::stop_token stop)
    : process_(std::move(process)), stop_(std::move(stop)) {}

GtpClient::~GtpClient() {
    if (!in_step_ || !process_->write("quit\n")) return;
    const Seconds deadline = steady_time() + kTimeToQuit;
    while (steady_time() < deadline && process_->read(kStopCheckInterval)) continue;
}

absl::StatusOr<std::string> GtpClient::ask(const std::string& command, Seconds patience) {
    const absl::StatusOr<std::string> reply = exchange(command, patience);
    in_step_ = reply.ok();
    if (!reply.ok()) return in_context(command, reply.status());
    std::string text = reply->substr(1);
    absl::StripAsciiWhitespace(&text);
    if (reply->front() == '=') return text;
    return in_context(command, fault(Reason::Refusal, "answered " + excerpt(*reply)));
}

absl::StatusOr<std::string> GtpClient::exchange(const std::string& command, Seconds patience) {
    RETURN_IF_ERROR(receive(Seconds::zero()));
    if (!received_.empty()) return fault(Reason::MalformedReply, "wrote " + excerpt(received_) + " unasked");
    if (!process_->write(command + "\n")) return crash();

    const Seconds deadline = steady_time() + patience;
    std::size_t end = 0;
    for (std::size_t searched = 0; (end = received_.find("\n\n", searched)) == std::string::npos;) {
        if (received_.size() > kMaxReplyBytes)
            return fault(Reason::MalformedReply, "the reply is over 1 MiB");
        if (stop_.stop_requested()) return absl::CancelledError("stopped");
        const Seconds left = deadline - steady_time();
        if (left <= Seconds::zero()) {
            if (!received_.empty()) {
                return fault(Reason::MalformedReply, "no empty line came after " + excerpt(received_));
            }
            const Seconds waited = std::chrono::round<std::chrono::milliseconds>(patience);
            return fault(Reason::Hang, "no reply in " + seconds_text(waited) + " s");
        }
        searched = received_.empty() ? 0 : received_.size() - 1;
        RETURN_IF_ERROR(receive(std::min(left, kStopCheckInterval)));
        if (!received_.empty() && received_[0] != '=' && received_[0] != '?') {
            return fault(Reason::MalformedReply, excerpt(received_) + " is not a GTP reply");
        }
    }
    std::string reply = received_.substr(0, end);
    received_.erase(0, end);
    absl::StripLeadingAsciiWhitespace(&received_);
    return reply;
}

absl::Status GtpClient::receive(Seconds wait) {
    std::optional<std::string> text = process_->read(wait);
    if (!text) return crash();
    std::erase(*text, '\r');
    received_ += *text;
    absl::StripLeadingAsciiWhitespace(&received_);
    return absl::OkStatus();
}

// A scheduler ends a job by signalling all of its processes, and an engine may die before we hear of it.
absl::Status GtpClient::crash() {
    constexpr Seconds kTimeForOurSignal{0.25};
    const std::string detail = process_->last_words();
    std::this_thread::sleep_for(kTimeForOurSignal);
    return stop_.stop_requested() ? absl::CancelledError("stopped") : fault(Reason::Crash, detail);
}

}  // namespace ziggurat::match
