#include "engine/solver/extract/goals.h"

#include "engine/board/link_game.h"

namespace ziggurat {

Goal confined(Goal goal, const CellSet& carrier) {
    goal.position.place(opponent(goal.winner), goal.position.empty_cells() - carrier);
    return goal;
}

Goal goal_after_start(const Strategy& strategy) {
    Goal goal = strategy.goal;
    if (strategy.root.cell) goal.position.place(goal.winner, *strategy.root.cell);
    goal.mover = opponent(goal.winner);
    return goal;
}

Strategy with_start_of(const Strategy& original, Strategy rest) {
    rest.goal = original.goal;
    rest.root.cell = original.root.cell;
    return rest;
}

LinkGame link_game(const Goal& goal) {
    if (goal.wins_the_game()) return {goal.position, goal.winner, goal.from, goal.to};
    return make_link_game(goal.position, goal.winner, goal.from, goal.to, goal.position.empty_cells());
}

}  // namespace ziggurat
