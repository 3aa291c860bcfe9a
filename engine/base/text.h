#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <chrono>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

// Words and numbers as people type them. Each error names the word and what was expected of it.
namespace ziggurat {

std::string lower(std::string_view text);

// The start of `text` in quotes, safe to show on one line whatever bytes it holds.
std::string excerpt(std::string_view text);

// The whole text, with each control character spelt out so that a terminal does not obey it.
std::string printable(std::string_view text);

// "'TEXT' is not EXPECTED".
absl::Status is_not(std::string_view text, const std::string& expected);

// The same error as "CONTEXT: MESSAGE". Success stays success.
absl::Status in_context(const std::string& context, const absl::Status& status);

template <std::integral T>
absl::StatusOr<T> parse_integer(std::string_view text, T least, T most) {
    T value{};
    if (absl::SimpleAtoi(std::string(text), &value) && value >= least && value <= most) return value;
    return is_not(text, absl::StrCat("a whole number from ", least, " to ", most));
}

absl::StatusOr<bool> parse_bool(std::string_view text);

// Fractions are allowed. The upper limit keeps a deadline within the range of the system's clock.
absl::StatusOr<std::chrono::duration<double>> parse_seconds(std::string_view text);
std::string seconds_text(std::chrono::duration<double> time);

// CRC-32, as in zlib.
std::uint32_t crc_of(std::string_view bytes);

// Such as "63%". Only a certainty is 0% or 100%.
std::string percentage(double chance);

}  // namespace ziggurat
