#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>

namespace ziggurat {

using Seconds = std::chrono::duration<double>;

// When a piece of work must end with its best answer so far. The default is never.
struct Limits {
    std::optional<Seconds> time{};  // From the start of the call.
    std::optional<std::uint64_t> nodes{};
    std::stop_token stop{};
    Seconds longest{};   // If more than `time`, a move may go on until then while its choice is in doubt.
    Seconds overtime{};  // The time that a move may take instead, rather than let a proved win go.

    Limits at_most(std::uint64_t cap) const;
    Limits at_most(Seconds cap) const;
};

}  // namespace ziggurat
