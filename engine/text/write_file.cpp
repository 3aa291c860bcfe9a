#include "engine/text/write_file.h"

#include <absl/strings/str_cat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "engine/text/try.h"

namespace ziggurat {
namespace {

namespace fs = std::filesystem;

absl::Status system_failure() { return absl::UnavailableError(std::generic_category().message(errno)); }

// Writes all of the text to the disk, and closes the file.
absl::Status write_out(std::FILE* file, const std::string& text) {
    const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                         std::fflush(file) == 0 && fsync(fileno(file)) == 0;
    absl::Status status = written ? absl::OkStatus() : system_failure();
    if (std::fclose(file) != 0) status.Update(system_failure());
    return status;
}

}  // namespace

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

absl::Status write_file(const std::string& path, const std::string& text) {
    std::error_code error;
    const fs::path target = real_path(path);  // Through a link, not over it.
    RETURN_IF_ERROR(check_writable(target));
    const fs::file_status old = fs::status(target, error);

    const fs::path draft = absl::StrCat(target.string(), ".", getpid(), ".tmp");
    fs::remove(draft, error);  // Left by a killed process that had this id.
    std::FILE* file = std::fopen(draft.c_str(), "wbx");
    if (file == nullptr) return system_failure();
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
    absl::Status status = write_out(file, text);
    if (status.ok() && std::rename(draft.c_str(), target.c_str()) != 0) status = system_failure();
    if (!status.ok()) fs::remove(draft, error);
    return status;
}

}  // namespace ziggurat
