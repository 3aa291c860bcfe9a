#include "cli/record_input.h"

#include <filesystem>
#include <iostream>
#include <utility>

#include "engine/records/files.h"
#include "engine/records/links.h"
#include "engine/records/list_line.h"
#include "engine/text/text.h"

namespace ziggurat::cli {
namespace {

// A mistyped file name must not pass for a game, so a list needs a space and nothing but moves.
bool is_pasted(const std::string& operand) {
    if (std::error_code unknown; std::filesystem::exists(operand, unknown)) return false;
    return LinkScanner(operand).next() ||
           (operand.find(' ') != std::string::npos && split_list_line(operand).strays == 0);
}

}  // namespace

void read_record_operand(const std::string& operand, const RecordSink& sink) {
    if (is_pasted(operand)) return read_records(operand, sink);
    if (operand.starts_with("http://") || operand.starts_with("https://")) {
        sink(absl::InvalidArgumentError(
            "only HexWorld and trmph links hold a game; from other sites, download its SGF file"));
        return;
    }
    absl::StatusOr<std::string> bytes =
        operand == "-" ? read_record_bytes(std::cin) : read_record_bytes(operand);
    if (bytes.ok()) return read_records(*std::move(bytes), sink);
    sink(bytes.status());
}

std::string operand_name(const std::string& operand) {
    if (operand == "-") return "stdin";
    return is_pasted(operand) ? excerpt(operand) : operand;
}

}  // namespace ziggurat::cli
