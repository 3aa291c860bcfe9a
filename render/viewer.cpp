#include "render/viewer.h"

#include <absl/strings/str_replace.h>

#include "render/answers.h"

namespace ziggurat {

std::string viewer_page(std::string_view body, const std::string& json) {
    constexpr const char* kViewer =
#include "viewer.html.inc"
        ;
    constexpr const char* kStyle =
#include "board.css.inc"
#include "viewer.css.inc"
        ;
    constexpr const char* kScript = "<script type=\"module\">\n"
#include "board.js.inc"
#include "viewer.js.inc"
        ;
    // In JSON a '<' can only be inside a string, and without any the text cannot end its element.
    return absl::StrReplaceAll(kViewer,
                               {{"@STYLE@", kStyle},
                                {"@DATA@", absl::StrReplaceAll(json, {{"<", "\\u003c"}})},
                                {"@BODY@", absl::StrReplaceAll(std::string(body), {{"<script>", kScript}})}});
}

nlohmann::json frame_json(const Position& position) {
    const Geometry& geometry = position.geometry();
    return {{"columns", geometry.columns()},
            {"rows", geometry.rows()},
            {"black", cell_names(geometry, position.stones(Color::Black))},
            {"white", cell_names(geometry, position.stones(Color::White))}};
}

void add_mark(nlohmann::json& frame, const Geometry& geometry, Cell cell, const char* kind) {
    frame["marks"].push_back({{"cell", name(geometry, cell)}, {"kind", kind}});
}

}  // namespace ziggurat
