#pragma once

#include "engine/board/link_game.h"
#include "engine/strategy/strategy.h"

// Goals that follow from others. A goal's carrier is all the empty cells of its position.
namespace ziggurat {

// The loser gets the empty cells outside `carrier`.
Goal confined(Goal goal, const CellSet& carrier);

// What a strategy does once its first move, if it has one, is played.
Goal goal_after_start(const Strategy& strategy);

// `rest`, which reaches goal_after_start(original), as a strategy for the original's goal.
Strategy with_start_of(const Strategy& original, Strategy rest);

// The goal as a question for the solver.
LinkGame link_game(const Goal& goal);

}  // namespace ziggurat
