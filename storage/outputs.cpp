#include "storage/outputs.h"

#include <algorithm>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "storage/files.h"

namespace ziggurat {

bool same_file(const std::string& a, const std::string& b) {
    std::error_code unknown;
    return std::filesystem::equivalent(a, b, unknown) || real_path(a) == real_path(b);
}

Outputs::Outputs(std::vector<std::string> inputs, bool force, std::string how_to_force)
    : inputs_(std::move(inputs)), force_(force), how_to_force_(std::move(how_to_force)) {}

absl::Status Outputs::claim(const std::string& path, const Replaceable& replaceable) {
    RETURN_IF_ERROR(in_context(path, check_writable(path)));
    RETURN_IF_ERROR(reserve(path));
    RETURN_IF_ERROR(check_not_input(path));
    return check_content(path, replaceable);
}

absl::Status Outputs::reserve(const std::string& path) {
    const auto is_same = [&](const std::string& other) { return same_file(path, other); };
    if (!claimed_.insert(real_path(path)).second || std::ranges::any_of(hard_linked_, is_same))
        return absl::InvalidArgumentError(path + ": two outputs name this file, and each needs its own");
    if (std::error_code absent; std::filesystem::hard_link_count(path, absent) > 1 && !absent)
        hard_linked_.push_back(path);
    return absl::OkStatus();
}

absl::Status Outputs::write(const std::string& path, const std::string& text,
                            const Replaceable& replaceable) const {
    RETURN_IF_ERROR(check_content(path, replaceable));
    return in_context(path, write_file(path, text));
}

absl::Status Outputs::check_not_input(const std::string& path) const {
    const auto is_same = [&](const std::string& input) {
        std::error_code unknown;
        return std::filesystem::equivalent(path, input, unknown);
    };
    if (force_ || std::ranges::none_of(inputs_, is_same)) return absl::OkStatus();
    return refusal(path, "this would overwrite an input");
}

absl::Status Outputs::check_content(const std::string& path, const Replaceable& replaceable) const {
    constexpr std::size_t kLargestOutputMiB = 1024;
    std::error_code absent;
    if (force_ || std::filesystem::file_size(path, absent) == 0 || absent) return absl::OkStatus();
    if (replaceable) {
        const absl::StatusOr<std::string> bytes = read_file(path, kLargestOutputMiB);
        if (bytes.ok() && replaceable(*bytes)) return absl::OkStatus();
    }
    return refusal(path, "this would overwrite a file that holds other work");
}

absl::Status Outputs::refusal(const std::string& path, const char* cause) const {
    return absl::AlreadyExistsError(absl::StrCat(path, ": ", cause, ". Choose another name",
                                                 how_to_force_.empty() ? "" : ", or replace it with ",
                                                 how_to_force_));
}

}  // namespace ziggurat
