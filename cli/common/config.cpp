#include "cli/common/config.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/records/words.h"
#include "gtp/commands/commands.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

std::string_view before_comment(std::string_view text) { return trim(text.substr(0, text.find('#'))); }

// Quotes around the whole of a value keep its '#' and its spaces. A command may begin with quotes of its own.
absl::StatusOr<std::string> setting_value(std::string_view text, bool is_path) {
    text = trim(text);
    if (text.starts_with('"') || (is_path && text.starts_with('\''))) {
        const std::size_t closing = text.find(text[0], 1);
        if (closing == std::string_view::npos) return is_not(text, "closed by a second quote");
        if (before_comment(text.substr(closing + 1)).empty()) return std::string(text.substr(1, closing - 1));
    }
    const std::size_t hash = text.find('#');
    if (is_path && hash != std::string_view::npos && hash > 0 && !absl::ascii_isspace(text[hash - 1]))
        return is_not(text, "clear: put a name with '#' in double quotes, or a space before a comment");
    if (is_path && (text.starts_with("“") || before_comment(text).find(" ;") != std::string_view::npos))
        return is_not(text, "clear: use plain double quotes for a name, and '#' for a comment");
    return std::string(before_comment(text));
}

}  // namespace

absl::StatusOr<std::string> read_short_text(const std::string& path) {
    constexpr std::size_t kMaxMib = 1;
    absl::StatusOr<std::string> text = read_file(path, kMaxMib);
    if (text.ok()) text = plain_text(*std::move(text));
    RETURN_IF_ERROR(in_context(path, text.status()));
    return text;
}

absl::StatusOr<ConfigFile> ConfigFile::read(const std::string& path) {
    ASSIGN_OR_RETURN(std::string text, read_short_text(path));
    return ConfigFile(path, std::move(text));
}

bool ConfigFile::is_script() const {
    if (lower(path_).ends_with(".htp")) return true;
    for (std::string_view rest = text_; !rest.empty();) {
        const std::string_view line = before_comment(take_line(rest));
        if (const std::optional<gtp::Request> request = gtp::parse_request(line))
            return line.find('=') == std::string_view::npos && gtp::find_command(request->name) != nullptr;
    }
    return false;
}

absl::Status ConfigFile::run(gtp::Session& session) const {
    return for_each_line([&](std::string_view line) {
        const std::optional<gtp::Request> request = gtp::parse_request(line);
        if (!request) return absl::OkStatus();
        return in_context(excerpt(request->name), gtp::execute(session, *request).status());
    });
}

absl::Status ConfigFile::for_each_setting(const std::vector<Flag>& flags,
                                          const std::function<absl::Status(const Setting&)>& use) const {
    return for_each_line([&](std::string_view line) -> absl::Status {
        const std::string_view content = before_comment(line);
        if (content.empty() || (content.starts_with('[') && content.ends_with(']'))) return absl::OkStatus();
        if (content.find('=') == std::string_view::npos) return is_not(line, "of the form key = value");
        const std::size_t equals = line.find('=');
        const std::string key(trim(line.substr(0, equals)));
        const auto flag =
            std::ranges::find(flags, absl::StrReplaceAll(lower(key), {{"_", "-"}}), &Flag::name);
        const bool is_path = flag != flags.end() && flag->takes_path();
        const absl::StatusOr<std::string> value = setting_value(line.substr(equals + 1), is_path);
        RETURN_IF_ERROR(in_context(excerpt(key), value.status()));
        return use({key, is_path ? with_home(*value) : *value});
    });
}

absl::Status ConfigFile::for_each_line(const std::function<absl::Status(std::string_view)>& use) const {
    std::string_view rest = text_;
    for (int number = 1; !rest.empty(); ++number)
        RETURN_IF_ERROR(in_context(absl::StrCat(path_, ":", number), use(take_line(rest))));
    return absl::OkStatus();
}

}  // namespace ziggurat::cli
