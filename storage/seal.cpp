#include "storage/seal.h"

#include "engine/base/text.h"

#include <absl/strings/str_format.h>

#include <utility>

namespace ziggurat {
namespace {

constexpr std::size_t kChecksumDigits = 8;

std::string seal_label(std::string_view command) {
    return "written by ziggurat " + std::string(command) + ", CRC ";
}

std::string checksum_of(const std::string& text) { return absl::StrFormat("%08x", crc_of(text)); }

}  // namespace

std::string blank_seal(std::string_view command) {
    return seal_label(command) + std::string(kChecksumDigits, '0');
}

std::string sealed(std::string text, std::string_view command) {
    const std::size_t digits = text.rfind(blank_seal(command)) + seal_label(command).size();
    text.replace(digits, kChecksumDigits, checksum_of(text));
    return text;
}

std::string sealed_markup(std::string text, std::string_view command) {
    text.insert(text.rfind("</"), "<!-- " + blank_seal(command) + " -->\n");
    return sealed(std::move(text), command);
}

bool has_intact_seal(std::string text, std::string_view command) {
    const std::string label = seal_label(command);
    const std::size_t start = text.rfind(label);
    if (start == std::string::npos) return false;
    const std::string stated = text.substr(start + label.size(), kChecksumDigits);
    text.replace(start + label.size(), kChecksumDigits, kChecksumDigits, '0');
    return stated == checksum_of(text);
}

}  // namespace ziggurat
