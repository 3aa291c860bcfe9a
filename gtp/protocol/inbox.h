#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <istream>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/base/lines.h"

namespace ziggurat::gtp {

// Reading pauses while this much waits to be answered.
inline constexpr std::size_t kMaxQueuedBytes = std::size_t{8} << 20;

// The lines a client has sent and we have not answered yet. One thread fills it and another empties it, so
// that an interrupt is seen while a command runs.
class Inbox {
  public:
    struct Line {
        std::string text;           // Only its start, if it is too long.
        bool too_long;              // Over kMaxLineBytes.
        std::stop_token stop;       // Requested by the first interrupt that follows the line.
        std::stop_token overtaken;  // Requested by the next line that is not blank, or the end.
    };

    // Returns at the end of the input, or at the first line after close().
    void fill_from(std::istream& input);

    // One step of that, which waits while the inbox is full. False once it is closed.
    bool read_line(LineReader& reader);
    std::size_t queued_bytes();

    // Waits for a line. Nothing once the input has ended and every line has been taken.
    std::optional<Line> take();

    // Accepts no more lines.
    void close();

  private:
    bool add(Line line);

    // Every line since the last interrupt shares this, so the next one reaches all that are still waiting.
    std::stop_source interrupt_;
    std::stop_source next_line_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Line> lines_;
    std::size_t queued_bytes_ = 0;
    bool closed_ = false;
};

}  // namespace ziggurat::gtp
