#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <stop_token>
#include <string>

#include "match/child_process.h"

namespace ziggurat::match {

// The controller's end of GTP. It knows no Hex.
class GtpClient {
  public:
    GtpClient(std::unique_ptr<ChildProcess> process, std::stop_token stop);
    // An engine in good order is told to quit, and has a moment to do so.
    ~GtpClient();

    // The text of a success. Otherwise a crash, a hang, a malformed reply or, for '?', a refusal; or
    // Cancelled, once stopped. After any but a refusal the client is of no further use.
    absl::StatusOr<std::string> ask(const std::string& command, Seconds patience);

    const ChildProcess& process() const { return *process_; }

  private:
    absl::StatusOr<std::string> exchange(const std::string& command, Seconds patience);
    absl::Status receive(Seconds wait);
    absl::Status crash();

    std::unique_ptr<ChildProcess> process_;
    std::stop_token stop_;
    std::string received_;  // Never starts with white space, and holds no carriage returns.
    bool in_step_ = true;
};

}  // namespace ziggurat::match
