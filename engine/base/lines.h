#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>

namespace ziggurat {

inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;

// Reads a client's lines in bounded memory.
class LineReader {
  public:
    struct Line {
        std::string text;  // Only the start, if the line is too long.
        bool too_long;     // Over kMaxLineBytes.
    };

    explicit LineReader(std::istream& input) : input_(input) {}

    // Nothing at the end of the input. A line that is too long is given before its end has come.
    std::optional<Line> next();

  private:
    std::istream& input_;
    std::string buffer_ = std::string(kMaxLineBytes + 1, '\0');  // getline() wants room for a terminator.
    bool amid_line_ = false;
};

}  // namespace ziggurat
