#include "gtp/match/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace ziggurat::match {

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

absl::Status replace_file(const std::filesystem::path& path, std::string_view text, Flush flush) {
    const std::filesystem::path draft = path.parent_path() / ".ziggurat-draft";
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (file.get() >= 0 && write_all(file, text) && (flush == Flush::No || fsync(file.get()) == 0) &&
        std::rename(draft.c_str(), path.c_str()) == 0) {
        return absl::OkStatus();
    }
    absl::Status error = system_error(path);
    unlink(draft.c_str());
    return error;
}

}  // namespace ziggurat::match
