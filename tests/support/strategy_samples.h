#pragma once

#include "engine/solver/extract/maker.h"
#include "tests/support/positions.h"

// Strategies for tests, and slow, obvious judges of them.
namespace ziggurat {

Solver small_solver();

// The winner's strategy.
Strategy strategy_for(Solver& solver, const Position& position, Color mover);

// A strategy that the maker made for a random game, or now and then a random link, with that many empty
// cells.
Strategy random_strategy(Solver& solver, Geometry geometry, int empty_cells, Random& random);

// With one random change: to a branch, a cell, a part, a subgoal or a stone.
Strategy mutated(Strategy strategy, Random& random);

// The two conditions, tested on the tree written out and on every cell set.
bool naively_sound(const Strategy& strategy);

// Whether playing it reaches the goal against every line of the loser's.
bool wins_every_line(const Strategy& strategy);

bool goal_reached(const Goal& goal, const Position& position);

}  // namespace ziggurat
