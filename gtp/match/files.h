#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace ziggurat::match {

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

enum class Flush : bool { No, Yes };  // Whether to wait until it would survive a power cut.

// Whatever happens, the file is left either as it was or with all of the text.
absl::Status replace_file(const std::filesystem::path& path, std::string_view text, Flush flush);

}  // namespace ziggurat::match
