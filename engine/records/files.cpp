#include "engine/records/files.h"

#include "engine/records/limits.h"
#include "engine/records/sgf_writer.h"
#include "engine/text/read_file.h"
#include "engine/text/write_file.h"

namespace ziggurat {

absl::StatusOr<std::string> read_record_bytes(std::istream& input) {
    return read_all(input, kMaxRecordFileMiB);
}

absl::StatusOr<std::string> read_record_bytes(const std::string& path) {
    return read_file(path, kMaxRecordFileMiB);
}

absl::Status save_record(const Record& record, const std::string& path) {
    return write_file(path, to_sgf(record));
}

}  // namespace ziggurat
