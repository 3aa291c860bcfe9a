#include "engine/text/read_file.h"

#include <absl/strings/str_cat.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

namespace ziggurat {
namespace {

absl::Status too_large(std::size_t max_mib) {
    return absl::OutOfRangeError(absl::StrCat("too large: the limit is ", max_mib, " MiB"));
}

absl::Status read_failure() { return absl::UnavailableError(std::generic_category().message(errno)); }

}  // namespace

absl::StatusOr<std::string> read_all(std::istream& input, std::size_t max_mib) {
    std::string bytes;
    for (std::string block(1 << 16, '\0'); input;) {
        input.read(block.data(), static_cast<std::streamsize>(block.size()));
        const auto count = static_cast<std::size_t>(input.gcount());
        if (bytes.size() + count > max_mib << 20) return too_large(max_mib);
        bytes.append(block, 0, count);
    }
    if (input.bad()) return read_failure();
    return bytes;
}

absl::StatusOr<std::string> read_file(const std::string& path, std::size_t max_mib) {
    std::error_code unknown;  // A pipe has no size.
    if (std::filesystem::file_size(path, unknown) > max_mib << 20 && !unknown) return too_large(max_mib);
    std::ifstream file(path, std::ios::binary);
    if (!file) return read_failure();
    return read_all(file, max_mib);
}

absl::StatusOr<std::string> read_file_or_stdin(const std::string& path, std::size_t max_mib) {
    return path == "-" ? read_all(std::cin, max_mib) : read_file(path, max_mib);
}

}  // namespace ziggurat
