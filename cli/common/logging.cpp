#include "cli/common/logging.h"

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <memory>

#include "engine/base/decode.h"
#include "engine/base/text.h"
#include "engine/records/json_games.h"
#include "engine/records/links.h"
#include "engine/records/list_line.h"
#include "engine/records/words.h"
#include "engine/strategy/strategy_file.h"

namespace ziggurat::cli {

namespace {

// Lines added to one of these would spoil it.
bool holds_data(const std::string& path) {
    if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown)) return false;
    std::string head(128, ' ');
    std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
    const std::string text = plain_text(head).value_or("(");
    const LinkedLine first = split_links(text.substr(0, text.find('\n')));
    const ListLine list = split_list_line(first.rest);
    return !first.fragments.empty() || (!list.blank() && list.stray.empty()) || trim(text).starts_with('(') ||
           trim(text).starts_with('<') || is_json(text) || looks_like_strategy(text);
}

}  // namespace

absl::Status set_log(const LogOptions& options) {
    namespace levels = spdlog::level;
    constexpr std::array kLevels{levels::trace, levels::debug, levels::info,
                                 levels::warn,  levels::err,   levels::off};
    const levels::level_enum level = kLevels[static_cast<std::size_t>(options.level)];

    const auto console = std::make_shared<spdlog::sinks::stderr_sink_mt>();
    console->set_level(level);
    const auto logger = std::make_shared<spdlog::logger>("ziggurat", console);
    logger->set_level(level);
    if (!options.file.empty()) {
        if (holds_data(options.file))
            return in_context("logfile-name",
                              is_not(options.file, "a log, and lines added to it would spoil it"));
        try {
            logger->sinks().push_back(std::make_shared<spdlog::sinks::basic_file_sink_mt>(options.file));
        } catch (const spdlog::spdlog_ex& error) {
            return in_context("logfile-name", absl::InvalidArgumentError(error.what()));
        }
        logger->set_level(std::min(level, levels::info));
    }
    logger->set_pattern("%Y-%m-%d %T.%e %l: %v");
    logger->flush_on(levels::trace);  // Closing HexGui's window kills the engine.
    spdlog::set_default_logger(logger);
    return absl::OkStatus();
}

}  // namespace ziggurat::cli
