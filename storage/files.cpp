#include "storage/files.h"

#include <absl/strings/str_cat.h>
#include <unistd.h>

#include <fcntl.h>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

#include "engine/base/try.h"

namespace ziggurat {
namespace {

namespace fs = std::filesystem;

absl::Status too_large(std::size_t max_mib) {
    return absl::OutOfRangeError(absl::StrCat("too large: the limit is ", max_mib, " MiB"));
}

absl::Status system_failure() { return absl::UnavailableError(std::generic_category().message(errno)); }

}  // namespace

absl::StatusOr<std::string> read_all(std::istream& input, std::size_t max_mib) {
    std::string bytes;
    for (std::string block(1 << 16, '\0'); input;) {
        input.read(block.data(), static_cast<std::streamsize>(block.size()));
        const auto count = static_cast<std::size_t>(input.gcount());
        if (bytes.size() + count > max_mib << 20) return too_large(max_mib);
        bytes.append(block, 0, count);
    }
    if (input.bad()) return system_failure();
    return bytes;
}

absl::StatusOr<std::string> read_file(const std::string& path, std::size_t max_mib) {
    std::error_code unknown;  // A pipe has no size.
    if (std::filesystem::file_size(path, unknown) > max_mib << 20 && !unknown) return too_large(max_mib);
    std::ifstream file(path, std::ios::binary);
    if (!file) return system_failure();
    return read_all(file, max_mib);
}

absl::StatusOr<std::string> read_file_or_stdin(const std::string& path, std::size_t max_mib) {
    return path == "-" ? read_all(std::cin, max_mib) : read_file(path, max_mib);
}

fs::path real_path(const std::string& path) {
    constexpr int kMostLinks = 40;
    std::error_code unknown;
    fs::path real = fs::absolute(path, unknown);
    for (int links = 0; links < kMostLinks && fs::is_symlink(real, unknown); ++links)
        real = real.parent_path() / fs::read_symlink(real, unknown);
    const fs::path canonical = fs::weakly_canonical(real, unknown);
    return unknown ? real : canonical;
}

std::string with_home(const std::string& path) {
    const char* const home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe)
    const std::string first = path.substr(0, path.find('/'));
    const bool at_home = first == "~" || first == "$HOME" || first == "${HOME}";
    return home != nullptr && at_home ? home + path.substr(first.size()) : path;
}

absl::Status check_writable(const std::string& path) {
    if (path.empty() || path == "-") return absl::InvalidArgumentError("a file's name is needed");
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) return absl::InvalidArgumentError("not a regular file");
    const fs::path needed = fs::exists(old) ? fs::path(path) : real_path(path).parent_path() / ".";
    return access(needed.c_str(), W_OK) == 0 ? absl::OkStatus() : system_failure();
}

absl::Status make_folder(const std::string& path) {
    std::error_code error;
    fs::create_directories(path, error);
    return error ? absl::UnavailableError("cannot make this folder: " + error.message()) : absl::OkStatus();
}

absl::Status write_file(const std::string& path, std::string_view text, Flush flush) {
    std::error_code error;
    const fs::path target = real_path(path);  // Through a link, not over it.
    RETURN_IF_ERROR(check_writable(target));
    const fs::file_status old = fs::status(target, error);

    const fs::path draft = target.parent_path() / absl::StrCat(".ziggurat-", gettid(), ".tmp");
    fs::remove(draft, error);  // Left by a killed process that had this id.
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.get() < 0) return system_failure();
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
    const bool written = write_all(file, text) && (flush == Flush::No || fsync(file.get()) == 0) &&
                         std::rename(draft.c_str(), target.c_str()) == 0;
    const absl::Status status = written ? absl::OkStatus() : system_failure();
    if (!status.ok()) fs::remove(draft, error);
    return status;
}

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

absl::Status system_error(const std::string& subject) {
    const std::string cause = std::generic_category().message(errno);
    return absl::InternalError(subject + ": " + cause);
}

bool write_all(const Descriptor& file, std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = write(file.get(), text.data(), text.size());
        if (count < 0) return false;
        text.remove_prefix(count);
    }
    return true;
}

}  // namespace ziggurat
