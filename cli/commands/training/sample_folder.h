#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "storage/files.h"

namespace ziggurat::cli {

constexpr std::size_t kMaxSamplesMiB = 4096;

// A folder of training games, which are added to one file as they end. Every error names that file.
class SampleFolder {
  public:
    static bool is_one(const std::string& path);

    // Changes nothing, so a run may be at work there. It takes a match folder too, as older releases trained
    // on.
    static absl::Status read(const std::string& path,
                             const std::function<absl::Status(std::string_view frame)>& use);

    // The flags that its games depend on. Empty if they came from a match.
    static std::string flags_of(const std::string& path);

    // Takes the folder for as long as the result lives, and mends what a killed run left. A folder that has
    // games must have the same flags.
    static absl::StatusOr<SampleFolder> claim(const std::string& path, const std::string& flags);

    const std::set<std::uint32_t>& numbers() const { return numbers_; }

    // A game whose number the folder has is passed over.
    absl::Status add(std::string_view frame);

  private:
    std::string file_;
    Descriptor descriptor_;
    std::set<std::uint32_t> numbers_;
};

}  // namespace ziggurat::cli
