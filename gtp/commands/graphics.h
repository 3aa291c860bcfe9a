#pragma once

#include <string>

#include "engine/board/position.h"
#include "engine/types/play.h"
#include "gtp/protocol/message.h"

// What HexGui draws while a command runs. A malformed block would end its command thread for good, so each
// has all the keywords of its kind, in order, and some text.
namespace ziggurat::gtp {

// Pairs of a cell and its label: a percentage, or W or L if proved.
std::string chance_labels(const Geometry& geometry, Color mover, const Ranking& ranking);

// The ranking must have a move.
std::string search_picture(const Geometry& geometry, Color mover, const Ranking& ranking);

std::string solver_picture(const Geometry& geometry, Color mover, const SolverProgress& progress);

// These send the pictures to the request's client, but no more than it can draw.
RankingWatcher search_painter(const Request& request, const Geometry& geometry, Color mover);
SolverWatcher solver_painter(const Request& request, const Geometry& geometry, Color mover);

}  // namespace ziggurat::gtp
