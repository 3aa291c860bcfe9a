#include "render/viewer.h"

#include <absl/strings/str_replace.h>

namespace ziggurat {

std::string viewer_page(std::string_view body, const std::string& json) {
    constexpr const char* kViewer =
#include "viewer.html.inc"
        ;
    // In JSON a '<' can only be inside a string, and without any the text cannot end its element.
    return absl::StrReplaceAll(
        kViewer, {{"@DATA@", absl::StrReplaceAll(json, {{"<", "\\u003c"}})}, {"@BODY@", std::string(body)}});
}

std::string viewer_stones(const Position& position) {
    std::string text(position.geometry().cell_count(), '.');
    for (const Cell cell : position.stones(Color::Black)) text[index(cell)] = 'B';
    for (const Cell cell : position.stones(Color::White)) text[index(cell)] = 'W';
    return text;
}

}  // namespace ziggurat
