#include "render/strategy_page.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "engine/board/notation.h"
#include "render/canvas.h"
#include "render/viewer.h"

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

std::string cell_numbers(const CellSet& cells) {
    std::vector<int> numbers;
    for (const Cell cell : cells) numbers.push_back(index(cell));
    return absl::StrJoin(numbers, ",");
}

// The cells come first, and then the winner's two edges.
int vertex(const Geometry& geometry, const Endpoint& end) {
    const Cell* cell = std::get_if<Cell>(&end);
    return cell != nullptr ? index(*cell) : geometry.cell_count() + side_of(std::get<Edge>(end));
}

// For each vertex, the cells that touch it.
std::string graph(const Geometry& geometry, Color winner) {
    std::vector<std::string> lists;
    for (const Cell cell : geometry.cells()) lists.push_back(cell_numbers(geometry.neighbours(cell)));
    for (const int side : {0, 1}) lists.push_back(cell_numbers(geometry.cells_along(edge_of(winner, side))));
    return "[" + absl::StrJoin(lists, "],[") + "]";
}

}  // namespace

std::string strategy_page(const Strategy& strategy) {
    constexpr const char* kPage =
#include "strategy_page.html.inc"
        ;
    const Goal& goal = strategy.goal;
    const Geometry& geometry = goal.position.geometry();
    std::string root;
    append_node(&root, strategy.root);
    const std::string data = absl::StrFormat(
        R"({"winner":"%s","ends":"%s to %s","tints":["%s"],"taken":[%s],"own":[%s],"from":%d,"to":%d,)"
        R"("graph":[%s],"root":%s,"parts":[%s],"start":%s})",
        name(goal.winner), name(geometry, goal.from), name(geometry, goal.to), absl::StrJoin(kTints, "\",\""),
        cell_numbers(goal.position.occupied()), cell_numbers(goal.position.stones(goal.winner)),
        vertex(geometry, goal.from), vertex(geometry, goal.to), graph(geometry, goal.winner), root,
        absl::StrJoin(strategy.parts, ",\n", append_part), frame_json(goal.position).dump());
    return viewer_page(kPage, data);
}

}  // namespace ziggurat
