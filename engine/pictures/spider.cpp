#include "engine/pictures/spider.h"

#include <algorithm>

#include "engine/pictures/canvas.h"
#include "engine/pictures/diagrams.h"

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

void draw_semi(Canvas& canvas, Point from, Point key, Point to, const char* ink) {
    canvas.line(from, (from + key) / 2.0, key, ink);
    canvas.line(key, (key + to) / 2.0, to, ink);
    canvas.dot(key, ink);
}

// The two anchors that the part links: by its subgoal, or else the two that touch most of it.
std::array<Point, 2> ends_of(const Geometry& geometry, const Or& part, const CellSet& support,
                             std::vector<Anchor> anchors) {
    std::array<Point, 2> ends;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const CellSet cells = part.subgoal.empty() ? support : part.subgoal[i];
        const auto contact = [&](const Anchor& anchor) { return (anchor.touching & cells).size(); };
        const auto best = std::ranges::max_element(anchors, {}, contact);
        ends[i] = contact(*best) > 0 ? end_point(geometry, *best, cells) : center(geometry, cells);
        anchors.erase(best);
    }
    return ends;
}

}  // namespace

std::string spider_svg(const Position& position, const ByColor<std::vector<Links>>& links) {
    const Geometry& geometry = position.geometry();
    Canvas canvas(position, "The connections of a Hex position");
    for (const Color color : kColors) {
        const auto is_empty = [&](const Endpoint& end) {
            return std::holds_alternative<Cell>(end) && !position.color_at(std::get<Cell>(end));
        };
        // A link is left out if smaller ones that are as strong already make it.
        struct Strand {
            Anchor from;
            Anchor to;
            CellSet carrier;
            std::optional<Cell> key;
        };
        std::vector<Strand> strands;
        for (const Links& link : links[color]) {
            if (is_empty(link.from) || is_empty(link.to) || (link.fulls.empty() && link.semis.empty()))
                continue;
            Strand strand{anchor_at(position, color, link.from), anchor_at(position, color, link.to), {}, {}};
            if (!link.fulls.empty()) {
                strand.carrier = std::ranges::min(link.fulls, {}, &CellSet::size);
            } else {
                const Links::Semi semi = std::ranges::min(
                    link.semis, {}, [](const Links::Semi& each) { return each.carrier.size(); });
                strand.carrier = semi.carrier;
                strand.key = semi.key;
            }
            strands.push_back(strand);
        }
        for (const Strand& strand : strands) {
            const bool made_of_others = std::ranges::any_of(strands, [&](const Strand& other) {
                return other.carrier != strand.carrier && other.carrier.subset_of(strand.carrier) &&
                       (!other.key || other.key == strand.key);
            });
            if (made_of_others) continue;
            const Point from = end_point(geometry, strand.from, strand.carrier);
            const Point to = end_point(geometry, strand.to, strand.carrier);
            if (strand.key) {
                draw_semi(canvas, from, center(geometry, *strand.key), to, kInks[color]);
            } else {
                canvas.double_line(from, (from + to) / 2.0, to, kInks[color]);
            }
        }
    }
    return canvas.svg();
}

std::string spider_svg(const Strategy& strategy) {
    const Position position = after_first_move(strategy);
    const Geometry& geometry = position.geometry();
    const char* ink = kInks[strategy.goal.winner];
    const std::vector<Anchor> anchors = anchors_of(position, strategy.goal.winner);
    const std::vector<CellSet> supports = part_supports(strategy);
    Canvas canvas(position, "The connections of a strategy");
    std::size_t count = 0;
    for (const int index : strategy.root.parts) {
        const Or& part = strategy.parts[index];
        canvas.fill(supports[index], tint(count++));
        const auto [from, to] = ends_of(geometry, part, supports[index], anchors);
        if (!part.bare()) {
            for (const And& branch : part.branches)
                draw_semi(canvas, from, center(geometry, *branch.cell), to, ink);
        }
        canvas.double_line(from, (from + to) / 2.0, to, ink);
    }
    if (strategy.root.cell) canvas.dot(center(geometry, *strategy.root.cell), "#d62728");
    return canvas.svg();
}

}  // namespace ziggurat
