#include "engine/base/lines.h"

#include <limits>

namespace ziggurat {

std::optional<LineReader::Line> LineReader::next() {
    if (amid_line_) {
        input_.clear();
        input_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
        amid_line_ = false;
    }
    if (!input_.good()) return std::nullopt;
    input_.getline(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    if (input_.gcount() == 0 || input_.bad()) return std::nullopt;
    amid_line_ = input_.fail();
    const bool counted_newline = input_.good();
    return Line{buffer_.substr(0, input_.gcount() - (counted_newline ? 1 : 0)), amid_line_};
}

}  // namespace ziggurat
