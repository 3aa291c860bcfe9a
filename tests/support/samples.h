#pragma once

#include <functional>

#include "engine/kernel/kernel.h"
#include "tests/support/oracle.h"
#include "tests/support/positions.h"

namespace ziggurat {

using Check = std::function<void(Searcher&, const Position&)>;

// Each runs `check` on positions small enough for the oracle, and stops at the first failure.

void on_every_position(Geometry geometry, const Check& check, const Rules& rules = {});

// `count` seeded positions on each of several square and rectangular boards.
void on_small_boards(int count, const Check& check, const Rules& rules = {});

// `count` seeded positions walled into each corner of large boards, for every variant this CPU runs.
void on_large_boards(int count, const Check& check, const Rules& rules = {});

CellSet winning_moves_by(Searcher& searcher, const Position& position, Color mover);

// The built-in network, with a policy that likes every move alike.
std::shared_ptr<const Network> network_of_even_policy();

}  // namespace ziggurat
