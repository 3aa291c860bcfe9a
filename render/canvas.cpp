#include "render/canvas.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <numbers>

#include "engine/board/notation.h"

namespace ziggurat {
namespace {

constexpr double kUnit = 48;  // In pixels.
constexpr double kRowHeight = std::numbers::sqrt3 / 2;
constexpr const char* kWood = "#f0d9a7";
constexpr ByColor<const char*> kStoneColors{{"#1c1c1c", "#fdfdfd"}};

Point place(double column, double row) { return {column + row / 2, row * kRowHeight}; }

std::string pixels(Point point) {
    return absl::StrFormat("%.1f,%.1f", kUnit * point.real(), kUnit * point.imag());
}

std::string circle(Point at, double radius, const char* color) {
    return absl::StrFormat("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"%s\" stroke=\"#333\"/>\n",
                           kUnit * at.real(), kUnit * at.imag(), kUnit * radius, color);
}

std::string text_at(Point at, const std::string& text, const char* color) {
    return absl::StrFormat("<text x=\"%.1f\" y=\"%.1f\" dy=\".35em\" fill=\"%s\">%s</text>\n",
                           kUnit * at.real(), kUnit * at.imag(), color, text);
}

std::string stroke(Point from, Point to, const char* color, double width) {
    return absl::StrFormat("<path d=\"M%s L%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%g\"/>\n",
                           pixels(from), pixels(to), color, width);
}

std::string hexagon(Point at) {
    std::string points;
    for (int i = 0; i < 6; ++i) {
        points += (i > 0 ? " " : "") +
                  pixels(at + std::polar(std::numbers::inv_sqrt3, std::numbers::pi * (2 * i + 1) / 6));
    }
    return points;
}

// Four strips, which the cells partly cover.
std::string edges(const Geometry& geometry) {
    constexpr double kRim = 0.95;
    const double right = geometry.columns() - 1 + kRim;
    const double bottom = geometry.rows() - 1 + kRim;
    const std::array corners{place(-kRim, -kRim), place(right, -kRim), place(right, bottom),
                             place(-kRim, bottom)};
    const std::array inner{place(0, 0), place(right - kRim, 0), place(right - kRim, bottom - kRim),
                           place(0, bottom - kRim)};
    std::string text;
    for (int i = 0; i < 4; ++i) {
        const int next = (i + 1) % 4;
        absl::StrAppendFormat(&text, "<polygon points=\"%s %s %s %s\" fill=\"%s\" stroke=\"#333\"/>\n",
                              pixels(corners[i]), pixels(corners[next]), pixels(inner[next]),
                              pixels(inner[i]), kStoneColors.values[i % 2]);
    }
    return text;
}

std::string coordinates(const Geometry& geometry) {
    constexpr double kOffset = -1.3;
    std::string text;
    for (int column = 0; column < geometry.columns(); ++column) {
        text += text_at(place(column, kOffset), {static_cast<char>('a' + column)}, "#555");
    }
    for (int row = 0; row < geometry.rows(); ++row)
        text += text_at(place(kOffset - 0.05, row), std::to_string(row + 1), "#555");
    return text;
}

}  // namespace

Point center(const Geometry& geometry, Cell cell) { return place(geometry.column(cell), geometry.row(cell)); }

Point center(const Geometry& geometry, const CellSet& cells) {
    Point sum;
    for (const Cell cell : cells) sum += center(geometry, cell);
    return sum / static_cast<double>(cells.size());
}

std::array<double, 2> column_and_row(Point point) {
    const double row = point.imag() / kRowHeight;
    return {std::round(100 * (point.real() - row / 2)) / 100, std::round(100 * row) / 100};
}

Point beside(const Geometry& geometry, Edge edge, Point near) {
    constexpr double kBeyond = 0.8;
    const auto [column, row] = column_and_row(near);
    const auto beyond = [&](int count) { return side_of(edge) == 0 ? -kBeyond : count - 1 + kBeyond; };
    const auto along = [](double at, int count) { return std::clamp(at, -0.5, count - 0.5); };
    if (owner(edge) == Color::Black) {
        const double to = beyond(geometry.rows());
        return place(along(column - (to - row) / 2, geometry.columns()), to);
    }
    const double to = beyond(geometry.columns());
    return place(to, along(row - (to - column) / 2, geometry.rows()));
}

Canvas::Canvas(const Position& position)
    : position_(position), fills_(position.geometry().cell_count(), kWood) {}

void Canvas::fill(const CellSet& cells, const char* color) {
    for (const Cell cell : cells) fills_[index(cell)] = color;
}

void Canvas::label(Cell cell, const std::string& text) {
    const Color ink = position_.color_at(cell) == Color::Black ? Color::White : Color::Black;
    marks_ += text_at(center(position_.geometry(), cell), text, kStoneColors[ink]);
}

void Canvas::dot(Point at, const char* color) { marks_ += circle(at, 0.11, color); }

void Canvas::line(Point from, Point to, const char* color) { marks_ += stroke(from, to, color, 2); }

void Canvas::double_line(Point from, Point to, const char* color) {
    marks_ += stroke(from, to, color, 8) + stroke(from, to, "#fff", 3);
}

std::string Canvas::elements() const {
    const Geometry& geometry = position_.geometry();
    std::string text = edges(geometry) + coordinates(geometry);
    for (const Cell cell : geometry.cells()) {
        absl::StrAppendFormat(&text,
                              "<polygon data-cell=\"%s\" points=\"%s\" fill=\"%s\" stroke=\"#7a6840\"/>\n",
                              name(geometry, cell), hexagon(center(geometry, cell)), fills_[index(cell)]);
    }
    text += "<g class=\"stones\">\n";
    for (const Color color : kColors) {
        for (const Cell cell : position_.stones(color))
            text += circle(center(geometry, cell), 0.38, kStoneColors[color]);
    }
    return text + "</g>\n" + marks_;
}

std::string svg(const std::vector<Canvas>& boards, const std::string& title) {
    const Geometry& geometry = boards.front().geometry();
    const Point margin(1.8, 1.5);
    const Point each = margin + place(geometry.columns() - 1, geometry.rows() - 1) + Point(1.6, 1);
    const auto tiled = [&](std::size_t across, std::size_t down) {
        return Point(each.real() * static_cast<double>(across), each.imag() * static_cast<double>(down));
    };
    const std::size_t across = std::min<std::size_t>(boards.size(), 3);
    const Point size = kUnit * tiled(across, (boards.size() + across - 1) / across);
    std::string text = absl::StrFormat(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %1$.0f %2$.0f\" width=\"%1$.0f\" "
        "height=\"%2$.0f\" "
        "font-family=\"sans-serif\" font-size=\"16\" text-anchor=\"middle\">\n<title>%3$s</title>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        size.real(), size.imag(), title);
    for (std::size_t i = 0; i < boards.size(); ++i) {
        absl::StrAppendFormat(&text, "<g transform=\"translate(%s)\">\n%s</g>\n",
                              pixels(margin + tiled(i % across, i / across)), boards[i].elements());
    }
    return text + "</svg>\n";
}

}  // namespace ziggurat
