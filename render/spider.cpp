#include "render/spider.h"

#include <algorithm>

#include "engine/board/group.h"
#include "render/answers.h"
#include "render/diagrams.h"

namespace ziggurat {
namespace {

constexpr ByColor<const char*> kInks{{"#1558c0", "#d62728"}};

// A group, or an edge with the stones that touch it.
struct Anchor {
    CellSet stones{};
    std::optional<Edge> edge{};
    CellSet touching{};
};

Anchor anchor_at(const Position& position, Color color, const Endpoint& end) {
    const Geometry& geometry = position.geometry();
    Anchor anchor;
    if (const Edge* edge = std::get_if<Edge>(&end))
        anchor = {.edge = *edge, .touching = geometry.cells_along(*edge)};
    anchor.stones = position.chains_from(color, anchor.edge ? anchor.touching : CellSet{std::get<Cell>(end)});
    for (const Cell stone : anchor.stones) anchor.touching |= geometry.neighbours(stone);
    return anchor;
}

std::vector<Anchor> anchors_of(const Position& position, Color color) {
    std::vector<Anchor> anchors{anchor_at(position, color, edge_of(color, 0)),
                                anchor_at(position, color, edge_of(color, 1))};
    CellSet rest = position.stones(color) - anchors[0].stones - anchors[1].stones;
    for (; rest.any(); rest -= anchors.back().stones)
        anchors.push_back(anchor_at(position, color, rest.front()));
    return anchors;
}

Point nearest_point(const Geometry& geometry, const Anchor& anchor, Point near) {
    std::vector<Point> points;
    for (const Cell stone : anchor.stones) points.push_back(center(geometry, stone));
    if (anchor.edge) points.push_back(beside(geometry, *anchor.edge, near));
    return std::ranges::min(points, {}, [&](Point point) { return std::norm(point - near); });
}

// Where a line through `carrier` meets the anchor.
Point end_point(const Geometry& geometry, const Anchor& anchor, const CellSet& carrier) {
    const CellSet contact = carrier & anchor.touching;
    return nearest_point(geometry, anchor, center(geometry, contact.any() ? contact : carrier));
}

// From end to end, and through the key of a semi.
std::vector<Point> path_of(const Position& position, Color color, const Strand& strand) {
    const Geometry& geometry = position.geometry();
    std::vector<Point> path{end_point(geometry, anchor_at(position, color, strand.from), strand.carrier)};
    if (strand.key) path.push_back(center(geometry, *strand.key));
    path.push_back(end_point(geometry, anchor_at(position, color, strand.to), strand.carrier));
    return path;
}

void draw_semi(Canvas& canvas, Point from, Point key, Point to, const char* ink) {
    canvas.line(from, key, ink);
    canvas.line(key, to, ink);
    canvas.dot(key, ink);
}

// The two anchors that touch most of the subgoal's ends. Without a subgoal, two that touch each first cell. A
// pair of a large pairing may have none.
std::optional<std::array<Point, 2>> ends_of(const Geometry& geometry, const Or& part,
                                            std::vector<Anchor> anchors) {
    CellSet keys;
    for (const And& branch : part.branches) keys.insert(*branch.cell);
    std::array<Point, 2> ends;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const CellSet cells = part.subgoal.empty() ? keys : part.subgoal[i];
        const auto contact = [&](const Anchor& anchor) { return (anchor.touching & cells).size(); };
        const auto best = std::ranges::max_element(anchors, {}, contact);
        if (contact(*best) < (part.bare() ? cells.size() : 1)) return std::nullopt;
        ends[i] = end_point(geometry, *best, cells);
        anchors.erase(best);
    }
    return ends;
}

}  // namespace

std::vector<Strand> strands_of(const Position& position, const std::vector<VcSet>& links) {
    std::vector<Strand> all;
    for (const VcSet& link : links) {
        if (!holder(position, link.from) || !holder(position, link.to)) continue;
        if (!link.fulls.empty()) {
            all.push_back({link.from, link.to, std::ranges::min(link.fulls, {}, &CellSet::size), {}});
        } else if (!link.semis.empty()) {
            const VcSet::Semi semi =
                std::ranges::min(link.semis, {}, [](const VcSet::Semi& each) { return each.carrier.size(); });
            all.push_back({link.from, link.to, semi.carrier, semi.key});
        }
    }
    std::vector<Strand> kept;
    std::ranges::copy_if(all, std::back_inserter(kept), [&](const Strand& strand) {
        return std::ranges::none_of(all, [&](const Strand& other) {
            return other.carrier != strand.carrier && other.carrier.subset_of(strand.carrier) &&
                   (!other.key || other.key == strand.key);
        });
    });
    return kept;
}

nlohmann::json strands_json(const Position& position, Color color, const std::vector<VcSet>& links) {
    const Geometry& geometry = position.geometry();
    nlohmann::json strands = nlohmann::json::array();
    for (const Strand& strand : strands_of(position, links)) {
        std::vector<std::array<double, 2>> path;
        for (const Point point : path_of(position, color, strand)) path.push_back(column_and_row(point));
        strands.push_back(
            {{"player", initial(color)},
             {"from", name(geometry, strand.from)},
             {"to", name(geometry, strand.to)},
             {"carrier", cell_names(geometry, strand.carrier)},
             {"key", strand.key ? nlohmann::json(name(geometry, *strand.key)) : nlohmann::json()},
             {"path", path}});
    }
    return strands;
}

std::string spider_svg(const Position& position, const ByColor<std::vector<VcSet>>& links) {
    Canvas canvas(position);
    for (const Color color : kColors) {
        for (const Strand& strand : strands_of(position, links[color])) {
            const std::vector<Point> path = path_of(position, color, strand);
            if (strand.key) {
                draw_semi(canvas, path[0], path[1], path[2], kInks[color]);
            } else {
                canvas.double_line(path[0], path[1], kInks[color]);
            }
        }
    }
    return svg({canvas}, "The connections of a Hex position");
}

std::string spider_svg(const Strategy& strategy) {
    const Color winner = strategy.goal.winner;
    const std::vector<CellSet> supports = part_supports(strategy);
    const auto paint = [&](Canvas& canvas, const Position& position, const And& node) {
        const std::vector<Anchor> anchors = anchors_of(position, winner);
        for (std::size_t i = 0; i < node.parts.size(); ++i) {
            const Or& part = strategy.parts[node.parts[i]];
            canvas.fill(supports[node.parts[i]], tint(i));
            const std::optional<std::array<Point, 2>> ends = ends_of(position.geometry(), part, anchors);
            if (!ends) {
                for (const Cell cell : supports[node.parts[i]]) canvas.label(cell, std::to_string(i + 1));
                continue;
            }
            const auto [from, to] = *ends;
            for (const And& branch : part.branches) {
                if (!part.bare())
                    draw_semi(canvas, from, center(position.geometry(), *branch.cell), to, kInks[winner]);
            }
            canvas.double_line(from, to, kInks[winner]);
        }
    };
    return scenes_svg(strategy, "The connections of a strategy", paint);
}

}  // namespace ziggurat
