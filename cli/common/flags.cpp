#include "cli/common/flags.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <algorithm>
#include <sstream>
#include <utility>

#include "engine/base/text.h"
#include "storage/files.h"

namespace ziggurat::cli {
namespace {

namespace po = boost::program_options;

po::options_description describe(const std::vector<Flag>& flags) {
    constexpr unsigned kHelpColumns = 100;
    po::options_description description("Flags", kHelpColumns);
    for (const Flag& flag : flags) {
        const std::string names = flag.letter ? flag.name + ',' + *flag.letter : flag.name;
        if (flag.placeholder.empty()) {
            description.add_options()(names.c_str(), flag.help.c_str());
            continue;
        }
        auto* value = po::value<std::string>()->value_name(flag.placeholder);
        if (flag.implied_value) value->implicit_value(*flag.implied_value, "");
        description.add_options()(names.c_str(), value, flag.help.c_str());
    }
    return description;
}

}  // namespace

std::vector<Flag> joined(const std::vector<std::vector<Flag>>& lists) {
    std::vector<Flag> flags;
    for (const std::vector<Flag>& list : lists) flags.insert(flags.end(), list.begin(), list.end());
    return flags;
}

bool CommandLine::has(const std::string& name) const {
    return std::any_of(flags.begin(), flags.end(), [&](const Setting& flag) { return flag.key == name; });
}

std::optional<std::string> CommandLine::last(const std::string& name) const {
    const auto flag =
        std::find_if(flags.rbegin(), flags.rend(), [&](const Setting& each) { return each.key == name; });
    return flag == flags.rend() ? std::nullopt : std::optional(flag->value);
}

std::string CommandLine::all(const std::string& name) const {
    std::string values;
    for (const Setting& flag : flags) {
        if (flag.key == name) values += flag.value + "\n";
    }
    return values;
}

absl::StatusOr<CommandLine> parse_command_line(const std::vector<Flag>& flags,
                                               const std::vector<std::string>& arguments,
                                               bool takes_operands) {
    namespace style = po::command_line_style;
    constexpr int kStyle = (style::default_style & ~style::allow_guessing) | style::long_case_insensitive;
    const po::options_description description = describe(flags);
    std::vector<po::option> parsed;
    try {
        parsed = po::command_line_parser(arguments).options(description).style(kStyle).run().options;
    } catch (const po::error& error) {
        return absl::InvalidArgumentError(error.what());
    }

    CommandLine command_line;
    for (const po::option& option : parsed) {
        const auto flag = std::find_if(flags.begin(), flags.end(),
                                       [&](const Flag& each) { return each.name == option.string_key; });
        if (flag == flags.end()) {
            command_line.operands.push_back(option.value.at(0));
            continue;
        }
        std::string value = option.value.empty() ? flag->implied_value.value_or("") : option.value[0];
        const bool next_word = option.original_tokens.size() > 1;
        if (next_word && (value.starts_with("--") || value == "-h"))
            return is_not(value, "a value for --" + flag->name + ", which needs one");
        if (next_word && takes_operands && flag->placeholder == "0|1" && !parse_bool(value).ok())
            command_line.operands.push_back(std::exchange(value, "1"));
        if (flag->takes_path()) value = with_home(value);
        if (flag->takes_path() && !flag->writes) command_line.inputs.push_back(value);
        command_line.flags.push_back({flag->name, value});
    }
    std::ranges::copy(command_line.operands, std::back_inserter(command_line.inputs));
    std::ranges::replace(command_line.inputs, std::string("-"), std::string("/dev/stdin"));
    return command_line;
}

std::string flag_help(const std::vector<Flag>& flags) {
    std::ostringstream text;
    text << describe(flags);
    return text.str();
}

}  // namespace ziggurat::cli
