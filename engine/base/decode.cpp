#include "engine/base/decode.h"

#include <absl/strings/str_replace.h>
#include <iconv.h>

#include <cstdint>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"

namespace ziggurat {

absl::StatusOr<std::string> to_utf8(std::string bytes, const std::string& encoding) {
    constexpr std::size_t kMostGrowth = 3;
    std::string text(kMostGrowth * bytes.size(), '\0');
    const iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return is_not(encoding, "a known character set");

    char* in = bytes.data();
    char* out = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    if (unread > 0) {
        return absl::InvalidArgumentError("the text is not in " + excerpt(encoding) + ", as it claims to be");
    }
    text.resize(text.size() - room);
    return text;
}

absl::StatusOr<DecodedText> decode_text(std::string bytes) {
    DecodedText decoded{std::move(bytes), true};
    if (decoded.text.starts_with("\xEF\xBB\xBF")) {
        decoded.text.erase(0, 3);
    } else if (decoded.text.starts_with("\xFF\xFE") || decoded.text.starts_with("\xFE\xFF")) {
        ASSIGN_OR_RETURN(decoded.text, to_utf8(std::move(decoded.text), "UTF-16"));
    } else {
        decoded.marked = false;
    }
    absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &decoded.text);
    return decoded;
}

absl::Status check_is_text(std::string_view text) {
    if (text.find('\0') == std::string_view::npos) return absl::OkStatus();
    return absl::InvalidArgumentError(
        "not text: it has zero bytes. Unpack it, or save it as UTF-8 or with a byte-order mark");
}

absl::StatusOr<std::string> plain_text(std::string bytes) {
    ASSIGN_OR_RETURN(DecodedText decoded, decode_text(std::move(bytes)));
    RETURN_IF_ERROR(check_is_text(decoded.text));
    return std::move(decoded.text);
}

}  // namespace ziggurat
