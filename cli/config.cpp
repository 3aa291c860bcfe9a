#include "cli/config.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <cerrno>
#include <sstream>
#include <system_error>

#include "engine/text/read_file.h"
#include "engine/text/text.h"
#include "engine/text/try.h"
#include "gtp/commands/commands.h"

namespace ziggurat::cli {
namespace {

namespace po = boost::program_options;

absl::StatusOr<std::string> read_text(const std::string& path) {
    constexpr std::size_t kMaxMib = 1;
    ASSIGN_OR_RETURN(const std::string text, read_file(path, kMaxMib));
    if (text.find('\0') != std::string::npos) return absl::InvalidArgumentError("not UTF-8 text");
    return absl::StrReplaceAll(absl::StripPrefix(text, "\xEF\xBB\xBF"), {{"\r\n", "\n"}, {"\r", "\n"}});
}

// Boost gets one line at a time, since its errors carry no line number.
absl::Status read_setting(const std::string& line, const SettingUser& use) {
    std::istringstream stream(line);
    std::vector<po::option> settings;
    try {
        settings =
            po::parse_config_file(stream, po::options_description(), /*allow_unregistered=*/true).options;
    } catch (const po::error&) {
        return is_not(line, "of the form key = value");
    }
    for (const po::option& setting : settings) {
        std::string value = setting.value.at(0);
        if (value.size() >= 2 && value.front() == '"' && value.find('"', 1) == value.size() - 1)
            value = value.substr(1, value.size() - 2);
        RETURN_IF_ERROR(use({setting.string_key, value}));
    }
    return absl::OkStatus();
}

}  // namespace

absl::Status for_each_line(const std::string& path,
                           const std::function<absl::Status(const std::string&)>& use) {
    const absl::StatusOr<std::string> text = read_text(path);
    if (!text.ok()) return in_context(path, text.status());
    int number = 0;
    for (const auto line : absl::StrSplit(*text, '\n')) {
        RETURN_IF_ERROR(in_context(absl::StrCat(path, ":", ++number), use(std::string(line))));
    }
    return absl::OkStatus();
}

bool is_script(const std::string& path) { return lower(path).ends_with(".htp"); }

absl::Status run_script(const std::string& path, gtp::Session& session) {
    return for_each_line(path, [&](const std::string& line) {
        const std::optional<gtp::Request> request = gtp::parse_request(line);
        if (!request) return absl::OkStatus();
        return in_context(excerpt(request->name), gtp::execute(session, *request).status());
    });
}

absl::Status read_settings(const std::string& path, const SettingUser& use) {
    return for_each_line(path, [&](const std::string& line) { return read_setting(line, use); });
}

absl::Status read_config(const std::string& path, Options& options) {
    return read_settings(path, [&](const Setting& setting) {
        return set_option(options, OptionGroup::Program, setting.key, setting.value);
    });
}

}  // namespace ziggurat::cli
