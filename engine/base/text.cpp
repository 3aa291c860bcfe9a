#include "engine/base/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_format.h>
#include <boost/crc.hpp>

#include <algorithm>

namespace ziggurat {

std::string lower(std::string_view text) { return absl::AsciiStrToLower(std::string(text)); }

std::string excerpt(std::string_view text) {
    constexpr std::size_t kShown = 40;
    return absl::StrCat("'", absl::CHexEscape(std::string(text.substr(0, kShown))),
                        text.size() > kShown ? "...'" : "'");
}

std::string printable(std::string_view text) {
    std::string shown;
    for (std::size_t i = 0; i < text.size(); ++i) {
        // In UTF-8, the controls from U+0080 to U+009F take two bytes.
        const bool wide = text[i] == '\xC2' && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
        const std::string letter(text.substr(i, wide ? 2 : 1));
        shown += wide || absl::ascii_iscntrl(text[i]) ? absl::CHexEscape(letter) : letter;
        if (wide) ++i;
    }
    return shown;
}

absl::Status is_not(std::string_view text, const std::string& expected) {
    return absl::InvalidArgumentError(absl::StrCat(excerpt(text), " is not ", expected));
}

absl::Status in_context(const std::string& context, const absl::Status& status) {
    if (status.ok()) return status;
    return {status.code(), absl::StrCat(context, ": ", status.message())};
}

absl::StatusOr<bool> parse_bool(std::string_view text) {
    const std::string word = lower(text);
    if (word == "1" || word == "true" || word == "yes" || word == "on") return true;
    if (word == "0" || word == "false" || word == "no" || word == "off") return false;
    return is_not(text, "0 or 1");
}

absl::StatusOr<std::chrono::duration<double>> parse_seconds(std::string_view text) {
    constexpr int kMost = 1'000'000'000;
    double seconds = 0;
    if (absl::SimpleAtod(std::string(text), &seconds) && seconds >= 0 && seconds <= kMost) {
        return std::chrono::duration<double>(seconds);
    }
    return is_not(text, absl::StrCat("a time in seconds, such as 0.5, from 0 to ", kMost));
}

std::string seconds_text(std::chrono::duration<double> time) {
    return absl::StrFormat("%.13g", time.count());
}

std::uint32_t crc_of(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

std::string percentage(double chance) {
    return absl::StrFormat("%.0f%%",
                           chance == 0 || chance == 1 ? 100 * chance : std::clamp(100 * chance, 1.0, 99.0));
}

}  // namespace ziggurat
