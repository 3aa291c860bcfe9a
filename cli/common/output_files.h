#pragma once

#include <optional>
#include <string>

#include "cli/common/flags.h"
#include "engine/records/record.h"
#include "engine/strategy/strategy.h"
#include "storage/outputs.h"

namespace ziggurat::cli {

Flag force_flag();

// The files that one run of a command writes, each of which it claims before the work starts.
class OutputFiles {
  public:
    OutputFiles(const CommandLine& command_line, std::string command);

    // For a page, a picture or a record: whatever gets the command's seal. No path is no error.
    absl::Status claim_sealed(const std::optional<std::string>& path);
    absl::Status write_markup(const std::string& path, std::string text) const;
    absl::Status write_record(const std::string& path, Record record) const;

    absl::Status claim_strategy(const std::optional<std::string>& path);
    absl::Status write_strategy(const std::string& path, const Strategy& strategy) const;

    // A database and a match folder are added to, and refuse what is not their own.
    absl::Status claim_database(const std::string& path);
    absl::Status claim_match_folder(const std::string& path);

  private:
    Replaceable own_seal() const;

    Outputs outputs_;
    std::string command_;
};

// As SGF, with the command's seal in the root.
std::string sealed_sgf(Record record, const std::string& command);
std::string unsealed_sgf(Record record);

}  // namespace ziggurat::cli
