#include "engine/pictures/strategy_page.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "engine/board/notation.h"
#include "engine/pictures/canvas.h"

namespace ziggurat {
namespace {

// [cell, part...], with -1 for no cell.
void append_node(std::string* text, const And& node) {
    absl::StrAppend(text, "[", node.cell ? index(*node.cell) : -1);
    for (const int part : node.parts) absl::StrAppend(text, ",", part);
    *text += ']';
}

void append_part(std::string* text, const Or& part) {
    absl::StrAppend(text, "[", absl::StrJoin(part.branches, ",", append_node), "]");
}

}  // namespace

std::string strategy_page(const Strategy& strategy) {
    constexpr const char* kPage =
#include "strategy_page.html.inc"
        ;
    const Goal& goal = strategy.goal;
    const Geometry& geometry = goal.position.geometry();
    std::vector<int> taken;
    for (const Cell cell : goal.position.occupied()) taken.push_back(index(cell));
    std::string root;
    append_node(&root, strategy.root);
    const std::string data = absl::StrFormat(
        R"({"winner":"%s","ends":"%s to %s","tints":["%s"],"taken":[%s],"root":%s,"parts":[%s]})",
        name(goal.winner), name(geometry, goal.from), name(geometry, goal.to), absl::StrJoin(kTints, "\",\""),
        absl::StrJoin(taken, ","), root, absl::StrJoin(strategy.parts, ",\n", append_part));
    return absl::StrReplaceAll(
        kPage, {{"@BOARD@", svg({Canvas(goal.position)}, "The board")}, {"@STRATEGY@", data}});
}

}  // namespace ziggurat
