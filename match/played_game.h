#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "match/settings.h"

namespace ziggurat::match {

enum class Reason : std::uint8_t {
    Connection,
    Resignation,
    Adjudication,
    Passes,  // Two in a row, in a position that the solver could not settle.
    // The rest are faults of the loser.
    Time,
    Crash,
    Hang,
    IllegalMove,
    MalformedReply,
    Refusal,
};
inline constexpr std::array kReasonNames{
    "connection", "resignation", "adjudication", "passes",          "time",
    "crash",      "hang",        "illegal-move", "malformed-reply", "refusal"};

constexpr const char* name(Reason reason) { return kReasonNames[static_cast<std::size_t>(reason)]; }
constexpr bool is_fault(Reason reason) { return reason >= Reason::Time; }

// What an engine spent. Every genmove counts, even one that lost the game.
struct Usage {
    std::int64_t moves = 0;
    Seconds total{};
    Seconds longest{};
    double peak_memory_mb = 0;  // Of its process so far. Zero if unknown.

    Usage& operator+=(const Usage& other) {
        moves += other.moves;
        total += other.total;
        longest = std::max(longest, other.longest);
        peak_memory_mb = std::max(peak_memory_mb, other.peak_memory_mb);
        return *this;
    }
    Seconds mean() const { return moves > 0 ? total / moves : Seconds::zero(); }
};

// A swap is always one of pieces, so each engine keeps its colour and the moves alternate from Black.
struct PlayedGame {
    int number = 0;  // In the schedule, from 1.
    Opening opening{};
    std::vector<Move> moves{};     // The opening included.
    std::vector<Seconds> times{};  // One for each move. Zero in the opening.
    std::vector<std::string>
        lessons{};  // In a training folder of 0.1.0: what each search after the opening found.
    Color winner{};
    Reason reason{};
    std::string detail{};  // Of a fault.
    ByColor<Usage> usage{};
    std::string date{};  // When it ended, as in RFC 3339.
};

}  // namespace ziggurat::match
