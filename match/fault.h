#pragma once

#include <absl/status/status.h>

#include <optional>
#include <string>
#include <utility>

#include "match/played_game.h"

// An engine's faults travel as statuses, each with a code of its own. Any other error is the runner's,
// and ends the run without costing anyone a game.
namespace ziggurat::match {

inline constexpr std::pair<Reason, absl::StatusCode> kFaultCodes[] = {
    {Reason::Time, absl::StatusCode::kResourceExhausted},
    {Reason::Crash, absl::StatusCode::kUnavailable},
    {Reason::Hang, absl::StatusCode::kDeadlineExceeded},
    {Reason::IllegalMove, absl::StatusCode::kOutOfRange},
    {Reason::MalformedReply, absl::StatusCode::kDataLoss},
    {Reason::Refusal, absl::StatusCode::kPermissionDenied},
};

inline absl::Status fault(Reason reason, const std::string& detail) {
    for (const auto& [each, code] : kFaultCodes) {
        if (each == reason) return {code, detail};
    }
    return absl::InternalError(detail);
}

inline std::optional<Reason> fault_in(const absl::Status& status) {
    for (const auto& [reason, code] : kFaultCodes) {
        if (code == status.code()) return reason;
    }
    return std::nullopt;
}

}  // namespace ziggurat::match
