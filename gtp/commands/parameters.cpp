// The param_ commands: views of the option table.

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "gtp/commands/handlers.h"

namespace ziggurat::gtp {
namespace {

constexpr std::array kGraphicsKeys{"live-graphics", "use-guifx", "use-livegfx"};

// The lines of a HexGui form.
std::string list_parameters(const Options& options, OptionGroup group) {
    // Our own keys are written as the flags are, and those of benzene's commands as benzene writes them.
    const char* const joint = group == OptionGroup::Program ? "-" : "_";
    std::string text;
    for (const Option* option : options_in(group)) {
        if (option->idle && group == OptionGroup::Solver) continue;  // This form is in HexGui's menu.
        std::string value = option->get(options);
        if (value.find(' ') != std::string::npos) value = absl::StrCat("\"", value, "\"");
        absl::StrAppend(&text, "\n[", option->widget, "] ",
                        absl::StrReplaceAll(option->flag.name, {{"-", joint}}), value.empty() ? "" : " ",
                        value);
    }
    return text;
}

// HexGui sends the key alone for a field that has been erased.
bool empties_option(const std::vector<std::string>& words, OptionGroup group) {
    const Option* option = words.size() == 1 ? find_option(group, words[0]) : nullptr;
    return option != nullptr && option->get(Options()).empty();
}

}  // namespace

Reply parameters(Session& session, const Request& request, OptionGroup group) {
    std::vector<std::string> words = request.arguments;
    if (words.empty()) return list_parameters(session.options(), group);
    if (empties_option(words, group)) words.emplace_back();
    if (words.size() % 2 != 0) return absl::InvalidArgumentError(excerpt(words.back()) + " needs a value");

    Options options = session.options();
    bool asks_for_graphics = false;
    for (std::size_t i = 0; i < words.size(); i += 2) {
        RETURN_IF_ERROR(set_option(options, group, words[i], words[i + 1]));
        asks_for_graphics |= std::ranges::count(kGraphicsKeys, find_option(group, words[i])->flag.name) > 0;
    }
    RETURN_IF_ERROR(session.set_options(options));
    if (asks_for_graphics && request.draw) session.client_can_draw();
    return "";
}

}  // namespace ziggurat::gtp
