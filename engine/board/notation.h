#pragma once

#include <absl/status/statusor.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/geometry.h"

// The names of cells, colours and edges. Any letter case is read, and lower case is written.
namespace ziggurat {

std::string_view name(Color color);
std::string title(Color color);  // With a capital.
std::string_view name(Edge edge);
std::string name(const Geometry& geometry, Cell cell);
std::string name(const Geometry& geometry, const Endpoint& endpoint);
std::string name(const Geometry& geometry, const CellSet& cells);  // Separated by spaces.
std::string name(const Geometry& geometry, std::span<const Cell> line);
std::string size_name(const Geometry& geometry);  // 11 or 5x4.

absl::StatusOr<Color> parse_color(std::string_view text);
absl::StatusOr<Cell> parse_cell(const Geometry& geometry, std::string_view text);
absl::StatusOr<Endpoint> parse_endpoint(const Geometry& geometry, std::string_view text);
absl::StatusOr<Geometry> parse_geometry(std::string_view text);  // N, COLUMNSxROWS or COLUMNS:ROWS.
absl::StatusOr<std::vector<Geometry>> parse_sizes(const std::string& text);  // Such as 7,9-11,5x4.

}  // namespace ziggurat
