#pragma once

#include <absl/status/status.h>

#include <absl/status/statusor.h>
#include <cstddef>
#include <filesystem>
#include <istream>
#include <string>
#include <string_view>
#include <utility>

namespace ziggurat {

// Each error here gives the cause, and leaves naming the file to the caller.

absl::StatusOr<std::string> read_all(std::istream& input, std::size_t max_mib);
absl::StatusOr<std::string> read_file(const std::string& path, std::size_t max_mib);

// What `parse` makes of the file's bytes.
template <class Parse>
auto parse_file(const std::string& path, std::size_t max_mib, const Parse& parse) -> decltype(parse("")) {
    absl::StatusOr<std::string> bytes = read_file(path, max_mib);
    return bytes.ok() ? parse(*std::move(bytes)) : bytes.status();
}

// As read_file(), but from stdin for "-".
absl::StatusOr<std::string> read_file_or_stdin(const std::string& path, std::size_t max_mib);

// Where a path leads through all its links, even if no file is there yet.
std::filesystem::path real_path(const std::string& path);

// With a leading ~ or $HOME as the home folder, for names that no shell has seen.
std::string with_home(const std::string& path);

enum class Flush : bool { No, Yes };  // Whether to wait until the file would survive a power cut.

// A file that is already there is replaced whole or not at all.
absl::Status write_file(const std::string& path, std::string_view text, Flush flush = Flush::Yes);

// Finds the usual reasons for which write_file() would fail, before any long work.
absl::Status check_writable(const std::string& path);

// With its parents, unless it is there.
absl::Status make_folder(const std::string& path);

// Owns a file descriptor.
class Descriptor {
  public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int get() const { return number_; }

  private:
    int number_;
};

// errno, as "SUBJECT: CAUSE". Its code is Internal, which no engine's fault has.
absl::Status system_error(const std::string& subject);

// Returns false, with errno set, unless all was written.
bool write_all(const Descriptor& file, std::string_view text);

}  // namespace ziggurat
