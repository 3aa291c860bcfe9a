// `ziggurat openings`: which first moves to swap.

#include <cmath>
#include <iostream>

#include "cli/common/engine_flags.h"
#include "cli/common/output_files.h"
#include "cli/common/signals.h"
#include "cli/subcommands.h"
#include "engine/base/text.h"
#include "engine/base/try.h"
#include "render/answers.h"
#include "render/diagrams.h"
#include "render/review_json.h"

namespace ziggurat::cli {
namespace {

constexpr Seconds kUsualMapTime{10};
constexpr std::array kSources{"proved", "established", "estimated"};

std::string map_text(const Geometry& geometry, const std::vector<Opening>& openings) {
    std::array<int, kSources.size()> counts{};
    for (const Opening& opening : openings) ++counts[static_cast<std::size_t>(opening.source)];
    return absl::StrCat(
        marked_diagram(Position(geometry), [&](Cell cell) { return opening_mark(openings[index(cell)]); }),
        "\n\nWhite should swap, and should not:\n  W L  proved: ", counts[0],
        "\n  + -  established knowledge: ", counts[1], "\n  w l  ziggurat's estimates: ", counts[2],
        "\nThe engine opens with: ", name(geometry, fair_openings(geometry)), "\n");
}

std::string map_json(const Geometry& geometry, const std::vector<Opening>& openings) {
    nlohmann::json json{{"size", geometry.rows()}, {"fair", cell_names(geometry, fair_openings(geometry))}};
    for (const auto& [cell, swap, source, chance] : openings) {
        json["openings"].push_back({{"move", name(geometry, cell)},
                                    {"swap", swap},
                                    {"source", kSources[static_cast<std::size_t>(source)]},
                                    {"chance", std::round(1000 * chance) / 1000}});
    }
    return one_line(json) + "\n";
}

}  // namespace

std::vector<Flag> openings_flags() {
    return joined(
        {{{"size", "N", "The side of the board, which is square."},
          output_flag("svg", "FILE", "Draw the map in this file too."),
          force_flag(),
          {"json", "", "Print one line of JSON, which also has the search's own chance for each move."},
          {"time", "SECONDS", "For all the moves together. With no --nodes either, 10 seconds."},
          {"nodes", "N", "The most positions to search."}},
         analysis_flags()});
}

absl::StatusOr<int> openings(const CommandLine& command_line) {
    if (!command_line.has("size")) return absl::InvalidArgumentError("--size is missing");
    const absl::StatusOr<Geometry> geometry = parse_geometry(*command_line.last("size"));
    RETURN_IF_ERROR(in_context("size", geometry.status()));
    if (!geometry->square() || geometry->rows() == 1)
        return absl::InvalidArgumentError("size: the swap rule needs a square board of 2x2 or more");
    OutputFiles outputs(command_line, "openings");
    const std::optional<std::string> picture = command_line.last("svg");
    RETURN_IF_ERROR(outputs.claim_sealed(picture));
    ASSIGN_OR_RETURN(const Analyst analyst, open_analyst(command_line));

    MoveCaps caps = analyst.options.move_caps;
    if (caps.time == Seconds::zero() && caps.nodes == 0) caps.time = kUsualMapTime;
    const std::stop_source stop;
    const std::jthread listener = stop_on_signal(stop);
    Limits limits = analysis_limits(caps);
    limits.stop = stop.get_token();
    ASSIGN_OR_RETURN(const std::vector<Opening> map, swap_map(*analyst.engine, *geometry, limits));
    if (picture) RETURN_IF_ERROR(outputs.write_markup(*picture, swap_map_svg(*geometry, map)));
    std::cout << (command_line.has("json") ? map_json : map_text)(*geometry, map);
    return 0;
}

}  // namespace ziggurat::cli
