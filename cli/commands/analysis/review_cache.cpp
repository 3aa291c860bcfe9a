#include "cli/commands/analysis/review_cache.h"

#include <absl/strings/str_format.h>

#include <cstdlib>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "render/answers.h"
#include "render/review_json.h"
#include "storage/files.h"
#include "storage/seal.h"

namespace ziggurat::cli {
namespace {

constexpr const char* kCacheSeal = "review-cache-1";  // A change to the findings' JSON needs a new number.
constexpr std::size_t kLargestReviewMiB = 4;

std::string usual_cache() {
    const char* const home = std::getenv("XDG_CACHE_HOME");
    return (home != nullptr && *home == '/' ? home : with_home("~/.cache")) + "/ziggurat/reviews";
}

}  // namespace

absl::StatusOr<ReviewCache> ReviewCache::open(const CommandLine& command_line, const Analysts& analysts) {
    ReviewCache cache;
    cache.folder_ = command_line.last("cache").value_or(usual_cache());
    RETURN_IF_ERROR(in_context("cache: " + cache.folder_, make_folder(cache.folder_)));
    // What the network says of one position tells its weights from any others.
    const Prediction sample = analysts.engines.front()->glance(Position(Geometry(11)), Color::Black);
    cache.settings_ =
        absl::StrFormat("%s %a %a", ZIGGURAT_VERSION, sample.win_chance, sample.policy.front().score);
    for (const char* key : {"time", "nodes", "eval", "search", "tune", "rules"})
        cache.settings_ += " " + find_option(OptionGroup::Program, key)->get(analysts.options);
    cache.settings_ += analysts.options.database.empty() ? "" : " with a book";
    return cache;
}

std::string ReviewCache::key_of(const std::vector<Stage>& stages) const {
    std::string key = absl::StrCat(settings_, " ", stages.front().position.geometry().columns());
    for (const Stage& stage : stages) {
        absl::StrAppend(
            &key, " ",
            stage.turn ? name(stage.position.geometry(), *stage.turn) : stone_letters(stage.position), ":",
            static_cast<int>(stage.turn ? stage.turn->color : stage.mover), static_cast<int>(stage.mover),
            static_cast<int>(stage.swap));
    }
    if (const std::optional<Ending>& ending = stages.back().ending)
        absl::StrAppend(&key, " ", static_cast<int>(ending->loser), static_cast<int>(ending->manner));
    return key;
}

// Two keys that share a name cost a review, and nothing worse.
std::string ReviewCache::path_of(const std::string& key) const {
    return absl::StrFormat("%s/%08x.review", folder_, crc_of(key));
}

std::optional<nlohmann::json> ReviewCache::find(const std::vector<Stage>& stages) const {
    const std::string key = key_of(stages) + "\n";
    const std::string text = read_file(path_of(key), kLargestReviewMiB).value_or("");
    if (!text.starts_with(key) || !has_intact_seal(text, kCacheSeal)) return std::nullopt;
    return nlohmann::json::parse(text.substr(key.size(), text.find('\n', key.size()) - key.size()));
}

absl::Status ReviewCache::keep(const std::vector<Stage>& stages, const nlohmann::json& findings) const {
    const std::string key = key_of(stages) + "\n";
    const std::string text =
        sealed(key + one_line(findings) + "\n" + blank_seal(kCacheSeal) + "\n", kCacheSeal);
    return in_context(path_of(key), write_file(path_of(key), text, Flush::No));
}

}  // namespace ziggurat::cli
