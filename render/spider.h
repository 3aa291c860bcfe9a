#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "engine/strategy/strategy.h"
#include "engine/types/results.h"

// Spider diagrams, as SVG files: a double line for a full connection, and a single line through a dot on its
// key for a semi.
namespace ziggurat {

struct Strand {
    Endpoint from;
    Endpoint to;
    CellSet carrier;
    std::optional<Cell> key;
};

// The best connection between each two groups or edges, unless it is built on a smaller one.
std::vector<Strand> strands_of(const Position& position, const std::vector<VcSet>& links);

// The same as board.js draws them: each with its `player`, `from`, `to`, `carrier` and `key`, and the `path`
// of its line as points of [column, row], counted from 0.
nlohmann::json strands_json(const Position& position, Color color, const std::vector<VcSet>& links);

// The strands of each player.
std::string spider_svg(const Position& position, const ByColor<std::vector<VcSet>>& links);

// The parts of the root, and the branches of those that are more than a pair.
std::string spider_svg(const Strategy& strategy);

}  // namespace ziggurat
