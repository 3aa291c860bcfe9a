#pragma once

#include <absl/status/statusor.h>

#include "engine/strategist/maker.h"
#include "engine/strategist/simplify.h"

namespace ziggurat {

// What a strategy does once its first move, if it has one, is played, with no cells outside its support.
inline Goal goal_after_start(const Strategy& strategy) {
    Goal goal = confined(strategy.goal, support_of(strategy));
    if (strategy.root.cell) goal.position.place(goal.winner, *strategy.root.cell);
    goal.mover = opponent(goal.winner);
    return goal;
}

// A strategy for that goal, as one for the original's.
inline absl::StatusOr<Strategy> in_place_of(const Strategy& original, Strategy rest) {
    rest.goal = original.goal;
    rest.root.cell = original.root.cell;
    return checked(std::move(rest));
}

}  // namespace ziggurat
