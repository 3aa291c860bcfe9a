#pragma once

#include <absl/status/statusor.h>

#include <algorithm>
#include <string>
#include <string_view>

// From the bytes of a user's file to text. The encoding is the one that the file names. Nothing is guessed.
namespace ziggurat {

absl::StatusOr<std::string> to_utf8(std::string bytes, const std::string& encoding);

struct DecodedText {
    std::string text;     // Its lines end in LF.
    bool marked = false;  // By a byte-order mark, so the text is now UTF-8. Otherwise it keeps its bytes.
};

absl::StatusOr<DecodedText> decode_text(std::string bytes);

// Zero bytes show a binary file, or UTF-16 with no byte-order mark.
absl::Status check_is_text(std::string_view text);

// Both of the above.
absl::StatusOr<std::string> plain_text(std::string bytes);

// Removes the first line, and returns it without its LF.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

}  // namespace ziggurat
