#include "engine/text/write_file.h"

#include <absl/strings/str_cat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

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

absl::Status write_file(const std::string& path, const std::string& text) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(path, error);  // Through a link, not over it.
    if (error) return absl::UnavailableError(error.message());
    const fs::file_status old = fs::status(target, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) return absl::InvalidArgumentError("not a regular file");
    if (fs::exists(old) && access(target.c_str(), W_OK) != 0) return system_failure();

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
