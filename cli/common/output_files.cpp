#include "cli/common/output_files.h"

#include <utility>

#include "engine/base/text.h"
#include "engine/base/try.h"
#include "engine/records/sgf_writer.h"
#include "engine/strategy/strategy_file.h"
#include "match/folder.h"
#include "storage/seal.h"

namespace ziggurat::cli {
namespace {

constexpr const char* kSealProperty = "ZG";

}  // namespace

Flag force_flag() { return {"force", "", "Replace an input, or a file that this command did not write."}; }

OutputFiles::OutputFiles(const CommandLine& command_line, std::string command)
    : outputs_(command_line.inputs, command_line.has("force")), command_(std::move(command)) {}

absl::Status OutputFiles::claim_sealed(const std::optional<std::string>& path) {
    return path ? outputs_.claim(*path, own_seal()) : absl::OkStatus();
}

absl::Status OutputFiles::write_markup(const std::string& path, std::string text) const {
    return outputs_.write(path, sealed_markup(std::move(text), command_), own_seal());
}

absl::Status OutputFiles::write_record(const std::string& path, Record record) const {
    return outputs_.write(path, sealed_sgf(std::move(record), command_), own_seal());
}

absl::Status OutputFiles::claim_strategy(const std::optional<std::string>& path) {
    return path ? outputs_.claim(*path, is_written_strategy) : absl::OkStatus();
}

absl::Status OutputFiles::write_strategy(const std::string& path, const Strategy& strategy) const {
    const absl::StatusOr<std::string> text = to_file_text(strategy);
    RETURN_IF_ERROR(in_context(path, text.status()));
    return outputs_.write(path, *text, is_written_strategy);
}

absl::Status OutputFiles::claim_database(const std::string& path) {
    RETURN_IF_ERROR(outputs_.reserve(path));
    return outputs_.reserve(path + "-journal");
}

absl::Status OutputFiles::claim_match_folder(const std::string& path) {
    for (const std::filesystem::path& file : match::Folder::files_in_the_way(path))
        RETURN_IF_ERROR(outputs_.claim(file));
    return absl::OkStatus();
}

Replaceable OutputFiles::own_seal() const {
    return [this](const std::string& bytes) { return has_intact_seal(bytes, command_); };
}

std::string sealed_sgf(Record record, const std::string& command) {
    record.root().set(kSealProperty, blank_seal(command));
    return sealed(to_sgf(record), command);
}

std::string unsealed_sgf(Record record) {
    record.root().erase(kSealProperty);
    return to_sgf(record);
}

}  // namespace ziggurat::cli
